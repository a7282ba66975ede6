import * as z from "zod";
import { HTTP_STATUS } from "../../common/failure.ts";
import type { EntryFieldsFragment } from "../generated.ts";
import { status } from "../tools/fields.ts";

const timestamp = z.string().meta({ format: "date-time" });

const entry = {
  id: z.string().meta({ format: "uuid" }),
  created: timestamp,
  lastEdited: timestamp,
  author: z.string(),
  title: z.string(),
  decision: z.string().optional().describe("Markdown; left out of a summary"),
  excerpt: z.string().optional().describe("In a summary: at most 200 characters of the text"),
  factSheets: z.array(z.string()),
  status,
} satisfies Record<keyof EntryFieldsFragment, z.ZodType>;

/** What the plain routes answer, for the OpenAPI document. */
export const RESPONSE_SHAPES = {
  Entry: z.object(entry),
  Error: z.object({ error: z.object({ code: z.enum(Object.keys(HTTP_STATUS)), message: z.string() }) }),
  ToolResult: z.object({
    content: z.array(z.object({ type: z.literal("text"), text: z.string() })),
    isError: z.boolean().optional(),
  }),
};
