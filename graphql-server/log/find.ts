import type { EntryFilter, QueryEntriesArgs } from "../generated.ts";
import type { Store } from "../store/engine.ts";
import { type Entry, entriesBySeq } from "../store/entries.ts";
import { fold } from "../store/fold.ts";
import { type Criteria, countMatches, newestMatches } from "../store/search.ts";
import { cursorsFor } from "./cursor.ts";
import { checkPageSize, checkTerm, ifGiven } from "./input.ts";

/** Keeps a page of very long entries from filling the server's memory. */
const MAX_PAGE_CHARS = 8_000_000;

/** An entry, with the term that its excerpt should show. */
export type Found = Entry & { term?: string };

export interface Page {
  edges: { node: Found; cursor: string }[];
  hasNextPage: boolean;
  total(): Promise<number>;
  notes: string[];
}

export async function findEntries(store: Store, { filter, first, after }: Partial<QueryEntriesArgs>): Promise<Page> {
  const criteria = toCriteria(filter ?? {});
  const cursors = cursorsFor(criteria);
  const limit = checkPageSize(first ?? 100);
  const position = after?.trim() ? cursors.decode(after) : undefined;

  const matches = await newestMatches(store, criteria, limit + 1, position);
  const seqs: number[] = [];
  let chars = 0;
  for (const { seq, size } of matches.slice(0, limit)) {
    if (chars >= MAX_PAGE_CHARS) break;
    seqs.push(seq);
    chars += size;
  }
  const entries = await entriesBySeq(store, seqs);
  const hasNextPage = matches.length > seqs.length;

  return {
    edges: entries.map((entry) => ({ node: { ...entry, term: criteria.decision }, cursor: cursors.encode(entry) })),
    hasNextPage,
    total: async () => (position || hasNextPage ? countMatches(store, criteria) : entries.length),
    notes: seqs.length < limit && hasNextPage ? ["The page ends early because its entries are long."] : [],
  };
}

function toCriteria(filter: EntryFilter): Criteria {
  const term = (field: "author" | "title" | "decision" | "factSheets") =>
    ifGiven(checkTerm(field, filter[field]), fold);
  return {
    author: term("author"),
    title: term("title"),
    decision: term("decision"),
    factSheets: term("factSheets"),
    status: filter.status ?? undefined,
  };
}
