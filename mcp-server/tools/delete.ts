import { DeleteEntryDocument } from "../generated.ts";
import { id } from "./fields.ts";
import { defineTool } from "./tool.ts";

export const remove = defineTool({
  name: "adl_delete",
  title: "Delete a decision",
  description:
    "Delete an entry permanently; this cannot be undone. Only for duplicates and mistakes, when the user asks.",
  hints: { readOnlyHint: false, destructiveHint: true, idempotentHint: true },
  input: { id },
  async run(args, backend) {
    const { deleteEntry: id } = await backend.request(DeleteEntryDocument, args);
    return { value: { id }, sentence: `Entry ${id} was deleted.` };
  },
});
