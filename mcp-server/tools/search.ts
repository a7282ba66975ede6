import * as z from "zod";
import { orBlank } from "./arguments.ts";
import { project, standing, status } from "./fields.ts";
import { listEntries, paging } from "./listing.ts";
import { defineTool } from "./tool.ts";

const substringOf = (what: string) => z.string().optional().describe(`Substring of ${what}`);

export const search = defineTool({
  name: "adl_search",
  title: "Search decisions",
  description:
    "Find architectural decisions. For a topic or question use query; for what applies to a system now, governs. Filters combine with AND; substrings ignore case. Only Approved and Current entries are in force.",
  hints: { readOnlyHint: true },
  input: {
    query: z.string().optional().describe("Keywords or a question; gives the 10 best as summaries. Add synonyms"),
    governs: z.string().optional().describe("Exact fact sheet (system) name; gives its decisions in force"),
    author: substringOf("the author"),
    title: substringOf("the title"),
    decision: substringOf("the text"),
    factSheets: substringOf("any one fact sheet (system) name"),
    status: orBlank(status).describe("Exactly this status"),
    standing: orBlank(standing).describe("Exactly this standing"),
    project,
    editedSince: z.string().optional().describe("ISO date or timestamp"),
    ...paging,
  },
  run: (args, backend) => ({ pages: listEntries(backend, args) }),
});
