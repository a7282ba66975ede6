import { badInput } from "../../common/failure.ts";
import type { EntryHistoryArgs, RevertEntryInput, Revision } from "../generated.ts";
import type { Store } from "../store/engine.ts";
import { type Entry, entryById, type Head } from "../store/entries.ts";
import { LINK_KINDS } from "../store/links.ts";
import { replacedValues, revisionSizes, revisionsOf } from "../store/revisions.ts";
import { numberCursor } from "./cursor.ts";
import { edit, type Writer } from "./edit.ts";
import { checkPageSize } from "./input.ts";
import { labelOf } from "./lookup.ts";
import { howManyFit } from "./page-size.ts";
import { applyUpdate, readForUpdate, type Update } from "./write.ts";

const MAX_PAGE_CHARS = 2_000_000;

export interface HistoryPage {
  /** The characters that `load` will read. */
  size: number;
  load(): Promise<Revision[]>;
  totalCount: number;
  pageInfo: { hasNextPage: boolean; endCursor?: string };
}

/** Revisions are numbered without gaps, so a cursor is simply the last number seen. */
export async function historyOf(
  store: Store,
  entry: Head,
  { first, after }: Partial<EntryHistoryArgs>,
): Promise<HistoryPage> {
  const newest = Math.min(entry.revision, (numberCursor(after) ?? Infinity) - 1);
  const sizes = await revisionSizes(store, entry.seq, newest - checkPageSize(first ?? 50) + 1, newest);
  const fitting = sizes.slice(0, howManyFit(sizes, MAX_PAGE_CHARS));
  const oldest = newest - fitting.length + 1;
  return {
    size: fitting.reduce((sum, { size }) => sum + size, 0),
    load: () => revisionsOf(store, entry.seq, oldest, newest),
    totalCount: entry.revision,
    pageInfo: { hasNextPage: oldest > 1, endCursor: fitting.length > 0 ? String(oldest) : undefined },
  };
}

/** Undoes every later revision, as one ordinary update, so that all rules hold for it. */
export function revertEntry(
  writer: Writer,
  id: string,
  { revision, ifLastEdited, editor, reason }: RevertEntryInput,
): Promise<Entry> {
  return edit(writer, { editor, reason: reason?.trim() || `Back to revision ${revision}` }, async (edit) => {
    const now = await readForUpdate(edit, id, ifLastEdited);
    const { seq, revision: latest } = now.entry;
    if (revision < 1 || revision > latest)
      throw badInput(`${labelOf(now.entry)} has revisions 1 to ${latest}, not ${revision}.`);

    const then: Update = { editedSinceApproval: now.entry.editedSinceApproval };
    for (let later = latest; later > revision; later--)
      Object.assign(then, await replacedValues(edit.store, seq, later));

    for (const kind of LINK_KINDS) {
      const targets = await Promise.all(then[kind]?.map((id) => entryById(edit.store, id)) ?? []);
      then[kind] &&= targets.flatMap((target) => target?.id ?? []);
    }
    // Whether an entry is superseded is for its successors to say.
    const superseded =
      then.standing === "Superseded" || (then.standing === "Current" && now.links.supersededBy.length > 0);
    return applyUpdate(edit, now, {
      ...then,
      project: null,
      standing: superseded ? null : then.standing,
    });
  });
}
