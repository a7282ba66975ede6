import * as z from "zod";
import { GetEntryDocument } from "../generated.ts";
import { orBlank } from "./arguments.ts";
import { id } from "./fields.ts";
import { present } from "./present.ts";
import { defineTool } from "./tool.ts";

export const get = defineTool({
  name: "adl_get",
  title: "Read a decision",
  description:
    "Read one architectural decision: all of it, one section, or with its history. If it is Superseded, follow supersededBy.",
  hints: { readOnlyHint: true },
  input: {
    id,
    section: z.string().optional().describe("A heading; gives only its text"),
    history: orBlank(z.boolean()).describe("Add who changed what, when and why"),
  },
  async run({ id, section = "", history: withHistory = false }, backend) {
    const variables = { id, heading: section, full: section.trim() === "", history: withHistory };
    const { history, ...entry } = (await backend.request(GetEntryDocument, variables)).existingEntry;
    if (!history) return { value: present(entry) };

    const revisions = history.nodes.map((revision) => ({
      ...revision,
      changes: revision.changes.map(({ field, from, to, diff }) =>
        diff === null ? { field, from, to } : { field, diff },
      ),
    }));
    const cut = `These are the newest ${revisions.length} of ${history.totalCount} revisions. GraphQL pages through all.`;
    return {
      value: { ...present(entry), history: revisions },
      notes: revisions.length < history.totalCount ? [cut] : [],
    };
  },
});
