import * as z from "zod";

// Arguments that several tools share.

export const id = z.string().describe("The entry's id");

export const status = z.enum(["Proposed", "Approved"]);

export const entryFields = {
  author: z.string().describe("Who made the decision; ask if unknown"),
  title: z.string().describe("The decision in a few words"),
  decision: z.string().describe("Markdown: the context, what was decided and why, the consequences"),
  factSheets: z.array(z.string()).describe("Names of the systems it concerns (LeanIX fact sheets), or []"),
  status: status.describe("Proposed, unless the user says it was approved"),
};
