import * as z from "zod";
import type { Backend } from "../backend/client.ts";
import { type EntryFilter, FindEntriesDocument } from "../generated.ts";
import { orBlank } from "./arguments.ts";
import type { Page } from "./tool.ts";

const BACKEND_PAGE = 100;

export const paging = {
  limit: orBlank(z.int({ error: "must be a whole number from 1 to 1,000" }).min(1).max(1000)).describe(
    "Most entries to return; default all",
  ),
  cursor: z.string().optional().describe("nextCursor of the last page; send the same filters"),
  view: orBlank(z.enum(["full", "summary"])).describe(
    "summary gives an excerpt for the text: use it to browse, then adl_get",
  ),
};

type Listing = z.output<z.ZodObject<typeof paging>> & EntryFilter;

/** Fetches page after page, for as long as the reader goes on and the limit allows. */
export async function* listEntries(
  backend: Backend,
  { limit = Infinity, cursor, view, ...filter }: Listing,
): AsyncGenerator<Page> {
  let after: string | null | undefined = cursor;
  for (let left = limit; left > 0; ) {
    const { entries } = await backend.request(FindEntriesDocument, {
      filter,
      first: Math.min(left, BACKEND_PAGE),
      after,
      full: view !== "summary",
      isFirst: left === limit && after === cursor,
    });
    const items: Page["items"] = entries.edges.map(({ node, cursor }) => ({ entry: node, cursor }));
    const hasMore = entries.pageInfo.hasNextPage;
    yield { items, hasMore, total: entries.totalCount, notes: [] };
    after = items.at(-1)?.cursor;
    left = hasMore && after ? left - items.length : 0;
  }
}
