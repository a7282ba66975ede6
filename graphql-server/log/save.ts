import { isDeepStrictEqual } from "node:util";
import type { Change } from "../generated.ts";
import { type Entry, type Head, insertEntry, replaceEntry } from "../store/entries.ts";
import { LINK_KINDS, type Links, noLinks, replaceLinks } from "../store/links.ts";
import { insertRevision, type Previous } from "../store/revisions.ts";
import { unifiedDiff } from "./diff.ts";
import type { Edit } from "./edit.ts";
import { refOf } from "./lookup.ts";

// Every write of an entry passes through here, which is how each comes to have its revision.

/** An entry and its links. */
export interface State {
  entry: Entry;
  links: Links;
}

const PLAIN_FIELDS = ["author", "title", "factSheets", "status", "standing", "project", "number"] as const;

export async function saveNew(
  edit: Edit,
  fields: Omit<Entry, "seq" | "revision" | "size">,
  links: Links,
): Promise<Entry> {
  const entry = await insertEntry(edit.store, { ...fields, revision: 1, size: fields.decision.length });
  const given = PLAIN_FIELDS.filter((field) => entry[field] !== null);
  const changes = given.map((field): Change => ({ field, from: null, to: entry[field] }));
  changes.push(...(await saveLinks(edit, entry, noLinks(), links)).changes);
  await addRevision(edit, entry, changes, {});
  return entry;
}

/** Writes nothing when nothing differs. */
export async function saveChange(
  edit: Edit,
  { entry: before, links: linksBefore }: State,
  { entry, links }: State,
): Promise<Entry> {
  const changes: Change[] = [];
  const previous: Previous = {};
  for (const field of PLAIN_FIELDS.filter((field) => !isDeepStrictEqual(before[field], entry[field]))) {
    changes.push({ field, from: before[field], to: entry[field] });
    previous[field] = before[field];
  }
  if (entry.decision !== before.decision) {
    changes.push({ field: "decision", diff: unifiedDiff(before.decision, entry.decision) });
    previous.decision = before.decision;
  }
  // The flag otherwise follows from the other changes. Approving again is an act of its own.
  if (before.editedSinceApproval && !entry.editedSinceApproval && entry.status === "Approved") {
    changes.push({ field: "editedSinceApproval", from: true, to: false });
  }
  const linked = await saveLinks(edit, entry, linksBefore, links);
  if (changes.length + linked.changes.length === 0) return before;

  const lastEdited = new Date(Math.max(Date.now(), Date.parse(before.lastEdited) + 1)).toISOString();
  const after = { ...entry, lastEdited, revision: before.revision + 1, size: entry.decision.length };
  await replaceEntry(edit.store, before, after);
  await addRevision(edit, after, [...changes, ...linked.changes], { ...previous, ...linked.previous });
  return after;
}

/** Changes fields of an entry, and none of its links. */
export const saveFields = (edit: Edit, entry: Entry, fields: Partial<Entry>) =>
  saveChange(edit, { entry, links: noLinks() }, { entry: { ...entry, ...fields }, links: noLinks() });

async function saveLinks({ store }: Edit, { seq }: Entry, before: Links, after: Links) {
  const ids = (heads: Head[]) => heads.map(({ id }) => id);
  const kinds = LINK_KINDS.filter((kind) => !isDeepStrictEqual(ids(before[kind]), ids(after[kind])));
  for (const kind of kinds) await replaceLinks(store, seq, kind, after[kind]);
  return {
    changes: kinds.map((field) => ({ field, from: before[field].map(refOf), to: after[field].map(refOf) })),
    previous: Object.fromEntries(kinds.map((kind) => [kind, ids(before[kind])])),
  };
}

const addRevision = ({ store, editor, token, reason }: Edit, entry: Entry, changes: Change[], previous: Previous) =>
  insertRevision(
    store,
    entry.seq,
    { revision: entry.revision, at: entry.lastEdited, editor, token, reason, changes },
    previous,
  );
