import * as z from "zod";
import { UpdateEntryDocument } from "../generated.ts";
import { id, lifeFields, status } from "./fields.ts";
import { present } from "./present.ts";
import { defineTool } from "./tool.ts";

export const update = defineTool({
  name: "adl_update",
  title: "Change a decision",
  description:
    "Edit, approve, reject or deprecate an architectural decision. Only the fields given change; an array replaces the whole list. For a change of mind, create an entry that supersedes it instead.",
  hints: { readOnlyHint: false, destructiveHint: true, idempotentHint: true },
  input: {
    id,
    author: z.string().optional().describe("New author"),
    title: z.string().optional().describe("New title"),
    decision: z.string().optional().describe("New Markdown text, replacing all of the old"),
    factSheets: z.array(z.string()).optional().describe("All system names it should carry, old ones included"),
    status: status.optional().describe("Approved approves it, or its edits since approval"),
    sections: z
      .array(z.strictObject({ heading: z.string(), text: z.string() }))
      .optional()
      .describe("In place of decision: new text under these headings; an unknown heading is appended"),
    ifLastEdited: z.string().optional().describe("The lastEdited you read; fails if the entry has changed since"),
    ...lifeFields,
  },
  async run({ id, ...input }, backend) {
    const { updateEntry, notes } = await backend.request(UpdateEntryDocument, { id, input });
    return { value: present(updateEntry), notes };
  },
});
