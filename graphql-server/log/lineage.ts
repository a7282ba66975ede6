import type { QueryLineageArgs } from "../generated.ts";
import type { Store } from "../store/engine.ts";
import { entriesBySeq } from "../store/entries.ts";
import { linksOfMany } from "../store/links.ts";
import { newestMatches } from "../store/search.ts";
import { toCriteria } from "./find.ts";
import { requireEntry } from "./lookup.ts";

const MAX_ENTRIES = 150;

/** Spreads outward from the start, so that what is cut off is farthest away. */
export async function lineageOf(store: Store, { id, filter }: Partial<QueryLineageArgs>) {
  const start = id
    ? [await requireEntry(store, id)]
    : await newestMatches(store, { ...toCriteria(filter ?? {}), linked: true }, MAX_ENTRIES + 1);
  const reached = new Set(start.map(({ seq }) => seq));

  for (let edge = [...reached]; edge.length > 0 && reached.size <= MAX_ENTRIES; ) {
    const links = await linksOfMany(store, edge, { proposedToo: true });
    const next = links.flatMap(({ relatesTo, ...others }) => Object.values(others).flat());
    edge = [...new Set(next.map(({ seq }) => seq))].filter((seq) => !reached.has(seq));
    for (const seq of edge) reached.add(seq);
  }
  const seqs = [...reached].slice(0, MAX_ENTRIES).sort((a, b) => a - b);
  return { entries: await entriesBySeq(store, seqs), complete: reached.size <= MAX_ENTRIES };
}
