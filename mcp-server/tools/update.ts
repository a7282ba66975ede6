import * as z from "zod";
import { UpdateEntryDocument } from "../generated.ts";
import { id, status } from "./fields.ts";
import { defineTool } from "./tool.ts";

export const update = defineTool({
  name: "adl_update",
  title: "Change a decision",
  description:
    "Change or approve an architectural decision. Only the fields given change; an array replaces the whole list.",
  hints: { readOnlyHint: false, destructiveHint: true, idempotentHint: true },
  input: {
    id,
    author: z.string().optional().describe("New author"),
    title: z.string().optional().describe("New title"),
    decision: z.string().optional().describe("New Markdown text, replacing all of the old"),
    factSheets: z.array(z.string()).optional().describe("All system names it should carry, old ones included"),
    status: status.optional().describe("Approved approves it"),
  },
  async run({ id, ...input }, backend) {
    const { updateEntry } = await backend.request(UpdateEntryDocument, { id, input });
    return { value: updateEntry };
  },
});
