import * as z from "zod";
import { HTTP_STATUS } from "../../common/failure.ts";
import type { GetEntryQuery } from "../generated.ts";
import { standing, status } from "../tools/fields.ts";

const timestamp = z.string().meta({ format: "date-time" });

const links = z.array(z.object({ id: z.string(), ref: z.string(), title: z.string() })).optional();
const said = z.string().nullable();
const change = z.object({
  field: z.string(),
  from: z.unknown().optional(),
  to: z.unknown().optional(),
  diff: z.string().optional(),
});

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
  number: z.number(),
  ref: z.string(),
  standing,
  project: z.string().optional(),
  supersedes: links,
  amends: links,
  relatesTo: links,
  supersededBy: links,
  amendedBy: links,
  editedSinceApproval: z.boolean().optional(),
  source: z.string().optional(),
  section: z.object({ heading: z.string(), text: z.string() }).optional(),
  history: z
    .array(
      z.object({
        revision: z.number(),
        at: timestamp,
        editor: said,
        token: said,
        reason: said,
        changes: z.array(change),
      }),
    )
    .optional(),
} satisfies Record<keyof GetEntryQuery["existingEntry"], z.ZodType>;

/** What the plain routes answer, for the OpenAPI document. */
export const RESPONSE_SHAPES = {
  Entry: z.object(entry),
  Error: z.object({ error: z.object({ code: z.enum(Object.keys(HTTP_STATUS)), message: z.string() }) }),
  ToolResult: z.object({
    content: z.array(z.object({ type: z.literal("text"), text: z.string() })),
    isError: z.boolean().optional(),
  }),
};
