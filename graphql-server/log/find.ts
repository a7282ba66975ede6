import { badInput } from "../../common/failure.ts";
import type { EntryFilter, QueryEntriesArgs } from "../generated.ts";
import type { Store } from "../store/engine.ts";
import { type Entry, entriesBySeq, type Head } from "../store/entries.ts";
import { fold } from "../store/fold.ts";
import { bestMatches, type Criteria, countMatches, newestMatches } from "../store/search.ts";
import { queryStems } from "../store/words.ts";
import { cursorsFor } from "./cursor.ts";
import type { Sought } from "./excerpt.ts";
import { checkPageSize, checkTerm, checkTime, ifGiven } from "./input.ts";
import { howManyFit } from "./page-size.ts";
import { governsNotes, retiredNote } from "./search-notes.ts";

const MAX_PAGE_CHARS = 8_000_000;

/** An entry on its way to a reader. One reached through a link has no text until that is asked for. */
export type Found = Head & Partial<Entry> & { sought?: Sought };

export interface Page {
  edges: { node: Found; cursor?: string }[];
  hasNextPage: boolean;
  total(): Promise<number>;
  notes(): Promise<string[]>;
}

export async function findEntries(store: Store, args: Partial<QueryEntriesArgs>): Promise<Page> {
  const filter = args.filter ?? {};
  const criteria = toCriteria(filter);
  const stems = ifGiven(checkTerm("query", filter.query), queryStems);
  const limit = checkPageSize(args.first ?? (stems ? 10 : 100));

  const cursors = cursorsFor(criteria);
  if (stems && args.after?.trim())
    throw badInput("A query has no cursor. Leave it out, and raise the limit to see more.");
  const position = args.after?.trim() ? cursors.decode(args.after) : undefined;

  const matches = await (stems
    ? bestMatches(store, criteria, stems, limit)
    : newestMatches(store, criteria, limit + 1, position));
  const fitting = matches.slice(0, Math.min(limit, howManyFit(matches, MAX_PAGE_CHARS)));
  const entries = await entriesBySeq(
    store,
    fitting.map(({ seq }) => seq),
  );
  const hasNextPage = matches.length > fitting.length;
  const sought = { term: criteria.decision ?? criteria.words?.[0], stems };

  return {
    edges: entries.map((entry) => ({ node: { ...entry, sought }, cursor: stems ? undefined : cursors.encode(entry) })),
    hasNextPage,
    total: async () => (!stems && (position || hasNextPage) ? countMatches(store, criteria) : matches.length),

    async notes() {
      const notes = hasNextPage && fitting.length < limit ? ["The page ends early because its entries are long."] : [];
      const governs = filter.governs?.trim();
      if (governs) return [...notes, ...(await governsNotes(store, governs, criteria.project))];
      if (!filter.status || filter.standing) return notes;
      const retired = stems
        ? entries.filter(({ standing }) => standing !== "Current").length
        : await countMatches(store, { ...criteria, retired: true });
      return retired > 0 ? [...notes, retiredNote(retired)] : notes;
    },
  };
}

export function toCriteria(filter: EntryFilter): Criteria {
  type TextField = Exclude<keyof EntryFilter, "status" | "standing">;
  const term = (field: TextField) => ifGiven(checkTerm(field, filter[field]), fold);
  const name = (field: TextField) => term(field)?.trim();
  return {
    author: term("author"),
    title: term("title"),
    decision: term("decision"),
    factSheets: term("factSheets"),
    words: name("words")?.split(/\s+/).slice(0, 10),
    status: filter.status ?? undefined,
    standing: filter.standing ?? undefined,
    project: name("project"),
    carries: name("factSheet"),
    governs: name("governs"),
    editedSince: filter.editedSince?.trim() ? checkTime("editedSince", filter.editedSince) : undefined,
  };
}
