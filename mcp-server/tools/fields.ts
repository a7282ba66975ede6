import * as z from "zod";

// Arguments that several tools share.

export const id = z.string().describe("The entry's id, or its ref such as ADR-7");

export const status = z.enum(["Proposed", "Approved"], {
  error: ({ input }) =>
    input === undefined
      ? undefined
      : 'must be "Proposed" or "Approved"; whether a decision still counts is its standing',
});

export const standing = z.enum(["Current", "Superseded", "Deprecated", "Rejected"]);

export const entryFields = {
  author: z.string().describe("Who made the decision; ask if unknown"),
  title: z.string().describe("The decision in a few words"),
  decision: z.string().describe("Markdown: the context, what was decided and why, the consequences"),
  factSheets: z.array(z.string()).describe("Names of the systems it concerns (LeanIX fact sheets), or []"),
  status: status.describe("Proposed, unless the user says it was approved"),
};

export const project = z.string().optional().describe("Only this project");

const ids = (description: string) => z.array(z.string()).optional().describe(description);

/** What both a create and an update can say about a decision's life. */
export const lifeFields = {
  standing: standing
    .exclude(["Superseded"], {
      error:
        'must be "Current", "Deprecated" or "Rejected"; to supersede an entry, name it in its successor\'s supersedes',
    })
    .optional()
    .describe("Deprecated: dropped with no successor. Rejected: a proposal turned down"),
  project: z.string().optional().describe("Name of a separate log, with its own numbers"),
  supersedes: ids("Ids or refs that it replaces; they become Superseded once it is Approved"),
  amends: ids("Ids or refs that it changes in part"),
  relatesTo: ids("Ids or refs of related entries"),
  editor: z.string().optional().describe("Who makes this edit, for the history"),
  reason: z.string().optional().describe("Why, for the history"),
};
