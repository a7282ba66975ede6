import { randomUUID } from "node:crypto";
import { CreateEntryDocument } from "../generated.ts";
import { entryFields } from "./fields.ts";
import { defineTool } from "./tool.ts";

export const create = defineTool({
  name: "adl_create",
  title: "Record a decision",
  description: "Record a new architectural decision, one per entry. Search first, so as not to repeat one.",
  hints: { readOnlyHint: false, destructiveHint: false, idempotentHint: false },
  input: entryFields,
  async run(args, backend) {
    // With an id made here, sending the request again cannot make a second entry.
    const input = { id: randomUUID(), ...args };
    const { createEntry } = await backend.request(CreateEntryDocument, { input }, { idempotent: true });
    return { value: createEntry };
  },
});
