import { project } from "./fields.ts";
import { listEntries, paging } from "./listing.ts";
import { defineTool } from "./tool.ts";

export const list = defineTool({
  name: "adl_list",
  title: "List decisions",
  description:
    'List all architectural decisions, retired ones too, newest first. For an overview use view "summary"; to find some, use adl_search.',
  hints: { readOnlyHint: true },
  input: { project, ...paging },
  run: (args, backend) => ({ pages: listEntries(backend, args) }),
});
