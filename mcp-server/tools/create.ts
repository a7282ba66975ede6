import { randomUUID } from "node:crypto";
import { CreateEntryDocument } from "../generated.ts";
import { entryFields, lifeFields } from "./fields.ts";
import { present } from "./present.ts";
import { defineTool } from "./tool.ts";

export const create = defineTool({
  name: "adl_create",
  title: "Record a decision",
  description:
    "Record a new architectural decision, one per entry. Search first: if it replaces an earlier one, name that in supersedes.",
  hints: { readOnlyHint: false, destructiveHint: false, idempotentHint: false },
  input: { ...entryFields, ...lifeFields },
  async run(args, backend) {
    // With an id made here, sending the request again cannot make a second entry.
    const input = { id: randomUUID(), ...args };
    const { createEntry, notes } = await backend.request(CreateEntryDocument, { input }, { idempotent: true });
    return { value: present(createEntry), notes };
  },
});
