import { isDeepStrictEqual } from "node:util";
import type { Change } from "../generated.ts";
import { type Entry, entriesBySeq, type Head, insertEntry, replaceEntry } from "../store/entries.ts";
import { LINK_KINDS, type Links, linksOf, noLinks, replaceLinks, without } from "../store/links.ts";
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

const PLAIN_FIELDS = ["created", "author", "title", "factSheets", "status", "standing", "project", "number"] as const;

export async function saveNew(
  edit: Edit,
  fields: Omit<Entry, "seq" | "revision" | "size">,
  links: Links,
): Promise<Entry> {
  const entry = await insertEntry(edit.store, {
    ...fields,
    unlinked: LINK_KINDS.every((kind) => links[kind].length === 0),
    revision: 1,
    size: fields.decision.length,
  });
  const given = PLAIN_FIELDS.filter((field) => field !== "created" && entry[field] !== null);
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
  if (entry.editedSinceApproval !== before.editedSinceApproval)
    previous.editedSinceApproval = before.editedSinceApproval;
  // The flag otherwise follows from the other changes. Approving again is an act of its own.
  if (before.editedSinceApproval && !entry.editedSinceApproval && entry.status === "Approved") {
    changes.push({ field: "editedSinceApproval", from: true, to: false });
  }
  const linked = await saveLinks(edit, entry, linksBefore, links);
  if (changes.length + linked.changes.length === 0) return before;
  return revise(edit, before, entry, [...changes, ...linked.changes], { ...previous, ...linked.previous });
}

async function revise(edit: Edit, before: Entry, entry: Entry, changes: Change[], previous: Previous) {
  const lastEdited = new Date(Math.max(Date.now(), Date.parse(before.lastEdited) + 1)).toISOString();
  const after = { ...entry, lastEdited, unlinked: false, revision: before.revision + 1, size: entry.decision.length };
  await replaceEntry(edit.store, before, after);
  await addRevision(edit, after, changes, previous);
  return after;
}

/** Changes fields of an entry, and none of its links. */
export const saveFields = (edit: Edit, entry: Entry, fields: Partial<Entry>) =>
  saveChange(edit, { entry, links: noLinks() }, { entry: { ...entry, ...fields }, links: noLinks() });

async function saveLinks(edit: Edit, entry: Entry, before: Links, after: Links) {
  const own = linkChanges(before, after);
  // The other end of a relatesTo can replace it too, so it is a change there, which `ifLastEdited` must notice.
  for (const { seq } of [
    ...without(before.relatesTo, after.relatesTo),
    ...without(after.relatesTo, before.relatesTo),
  ]) {
    const theirs = await linksOf(edit.store, seq);
    const others = without(theirs.relatesTo, [entry]);
    const relatesTo =
      others.length < theirs.relatesTo.length ? others : [...others, entry].sort((a, b) => a.seq - b.seq);
    const { changes, previous } = linkChanges(theirs, { ...theirs, relatesTo });
    for (const other of await entriesBySeq(edit.store, [seq])) await revise(edit, other, other, changes, previous);
  }
  for (const { field } of own.changes) await replaceLinks(edit.store, entry.seq, field, after[field]);
  return own;
}

function linkChanges(before: Links, after: Links) {
  const ids = (heads: Head[]) => heads.map(({ id }) => id);
  const kinds = LINK_KINDS.filter((kind) => !isDeepStrictEqual(ids(before[kind]), ids(after[kind])));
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
