import DataLoader from "dataloader";
import type { Trace } from "../common/observe.ts";
import type { Viewer } from "./generated.ts";
import { createBudget } from "./limits.ts";
import type { Store } from "./store/engine.ts";
import { entriesBySeq } from "./store/entries.ts";
import { linksOfMany } from "./store/links.ts";

export type Context = ReturnType<typeof createContext>;

/** What the resolvers of one request share. The loaders make a page cost the same few statements at any length. */
export function createContext(store: Store, trace: Trace, viewer: Viewer) {
  async function texts(seqs: readonly number[]) {
    const found = new Map((await entriesBySeq(store, seqs)).map(({ seq, decision }) => [seq, decision]));
    return seqs.map((seq) => found.get(seq) ?? "");
  }
  return {
    store,
    trace,
    viewer,
    token: viewer.name ?? null,
    notes: [] as string[],
    budget: createBudget(),
    links: new DataLoader((seqs: readonly number[]) => linksOfMany(store, seqs), { maxBatchSize: 10_000 }),
    texts: new DataLoader(texts, { maxBatchSize: 10_000 }),
  };
}
