import * as z from "zod";
import { orBlank } from "./arguments.ts";
import { status } from "./fields.ts";
import { listEntries, paging } from "./listing.ts";
import { defineTool } from "./tool.ts";

const substringOf = (what: string) => z.string().optional().describe(`Substring of ${what}`);

export const search = defineTool({
  name: "adl_search",
  title: "Search decisions",
  description: "Find architectural decisions, newest first. Filters combine with AND; substrings ignore case.",
  hints: { readOnlyHint: true },
  input: {
    author: substringOf("the author"),
    title: substringOf("the title"),
    decision: substringOf("the text"),
    factSheets: substringOf("any one fact sheet (system) name"),
    status: orBlank(status).describe("Exactly this status"),
    ...paging,
  },
  run: (args, backend) => ({ pages: listEntries(backend, args) }),
});
