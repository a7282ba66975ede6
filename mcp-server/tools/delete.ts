import * as z from "zod";
import { DeleteEntryDocument } from "../generated.ts";
import { defineTool } from "./tool.ts";

export const remove = defineTool({
  name: "adl_delete",
  title: "Delete a decision",
  description:
    "Delete an entry and its history permanently. Only for duplicates and mistakes, when the user asks; to retire a decision, set its standing with adl_update.",
  hints: { readOnlyHint: false, destructiveHint: true, idempotentHint: true },
  input: { id: z.string().describe("The entry's id (UUID), not its ref") },
  async run(args, backend) {
    const { deleteEntry: id, notes } = await backend.request(DeleteEntryDocument, args);
    return { value: { id }, sentence: `Entry ${id} was deleted.`, notes };
  },
});
