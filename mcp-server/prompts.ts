import { completable, type McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import type { Backend } from "./backend/client.ts";
import { completeFactSheet } from "./resources.ts";

const optional = (description: string) => z.string().optional().describe(description);

/** The instructions, and then whichever arguments were given. */
function message(instructions: string, args: Record<string, string | undefined> = {}) {
  const given = Object.entries(args).flatMap(([name, value]) => (value?.trim() ? [`${name}: ${value}`] : []));
  return {
    messages: [
      { role: "user" as const, content: { type: "text" as const, text: [instructions, ...given].join("\n\n") } },
    ],
  };
}

const RECORD = `Record the architectural decision from our conversation in the decision log.

1. Work out what was decided, why, which options lost, and which systems it concerns. Ask me for what is missing, such as the author; invent nothing.
2. Look for earlier decisions with adl_search: query for the topic, and governs for each system. Reuse the fact sheet names that you find.
3. If an entry already says this, show it to me and stop. If the new decision replaces one, name that in supersedes; if it changes only a part, in amends.
4. Draft a short title and a text with the sections Context, Decision and Consequences. The status is Proposed unless I said that it was approved.
5. Once I agree, call adl_create. Tell me the ref and any notes.`;

const CHECK = `Check the subject below, or else what we are working on, against the architectural decisions in force.

1. Name the systems and topics that it touches.
2. Call adl_search with governs for each system, and with query for each topic. Read the notes: an empty answer is no all-clear.
3. Read each relevant entry with adl_get, and those in its amendedBy. Only Approved and Current entries bind; follow supersededBy from any other.
4. Report conflicts first, each with the ref, the sentence that it breaks, and where. Then list what complies, open proposals that would affect it, and choices that no decision covers.

Change nothing in the log.`;

const REVIEW = `Prepare the architecture board's review from the decision log.

1. Get the open proposals: adl_search with status "Proposed", standing "Current" and view "summary".
2. Get recent changes: adl_search with editedSince set to the date below, or else to 30 days ago. adl_get with history shows what changed.
3. Write an agenda. For each proposal, oldest first: its ref, author and age, the question to decide, and the decisions in force that it would supersede or contradict. Then list what was approved, superseded, deprecated or rejected, and every entry with editedSinceApproval.

Change nothing until I tell you what the board decided.`;

export function registerPrompts(mcp: McpServer, backend: Backend) {
  const project = optional("The project to work in");

  mcp.registerPrompt(
    "record-decision",
    {
      title: "Record a decision",
      description: "Record the decision from this conversation, after looking for ones that it repeats or replaces",
      argsSchema: z.object({ topic: optional("Which decision, if there were several"), project }),
    },
    (args) => message(RECORD, args),
  );

  mcp.registerPrompt(
    "check-against-decisions",
    {
      title: "Check against decisions",
      description: "Check a plan, a diff or a codebase against the decisions in force",
      argsSchema: z.object({
        subject: optional("The plan, diff or codebase"),
        factSheet: completable(
          z.string().describe("The system that it concerns"),
          completeFactSheet(backend),
        ).optional(),
        project,
      }),
    },
    (args) => message(CHECK, args),
  );

  mcp.registerPrompt(
    "board-review",
    {
      title: "Board review",
      description: "Draw up an agenda of open proposals and recent changes",
      argsSchema: z.object({ since: optional("The date of the last review"), project }),
    },
    (args) => message(REVIEW, args),
  );
}
