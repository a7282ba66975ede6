import * as z from "zod";
import type { Backend } from "../backend/client.ts";
import { type EntryFilter, FindEntriesDocument } from "../generated.ts";
import { orBlank } from "./arguments.ts";
import { present } from "./present.ts";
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
  { limit, cursor, view, ...filter }: Listing,
): AsyncGenerator<Page> {
  // A ranked result is one page, and its default length is the backend's.
  const ranked = Boolean(filter.query?.trim());
  const brief = view ? view === "summary" : ranked;

  let after = cursor;
  let left = limit ?? Infinity;
  for (let isFirst = true; left > 0; isFirst = false) {
    const first = ranked ? limit : Math.min(left, BACKEND_PAGE);
    const { entries } = await backend.request(FindEntriesDocument, {
      filter,
      first,
      after,
      brief,
      full: !brief,
      isFirst,
    });
    const items = entries.edges.map(({ node, cursor }) => ({ entry: present(node), cursor: cursor ?? undefined }));
    const hasMore = entries.pageInfo.hasNextPage;
    yield { items, hasMore, total: entries.totalCount, notes: entries.notes ?? [] };
    after = items.at(-1)?.cursor;
    left = hasMore && after ? left - items.length : 0;
  }
}
