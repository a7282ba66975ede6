import { badInput } from "../../common/failure.ts";
import type {
  ArchivedEntryInput,
  ArchivedLinksInput,
  ArchivedRevisionInput,
  CounterInput,
  ImportOptions,
  LinkKind,
} from "../generated.ts";
import type { Store } from "../store/engine.ts";
import { type Entry, entryById, insertEntry } from "../store/entries.ts";
import { importByKey, saveImport } from "../store/imports.ts";
import { LINK_KINDS, linksOf, replaceLinks } from "../store/links.ts";
import { reserveNumbers } from "../store/projects.ts";
import { insertRevision, revisionsOf } from "../store/revisions.ts";
import { checksumOf } from "./checksum.ts";
import { type Edit, edit, type Writer } from "./edit.ts";
import { keyOf } from "./import.ts";
import { BOTH_CHANGED, importBatch, notApplied, refusal, saveImported, type Verdict } from "./import-batch.ts";
import {
  checkAuthor,
  checkDecision,
  checkFactSheets,
  checkId,
  checkProject,
  checkText,
  checkTime,
  checkTitle,
  optionalText,
} from "./input.ts";
import { resolveLinks } from "./links.ts";
import { findEntry, requireEntry } from "./lookup.ts";
import { checkNumber, placeIn } from "./numbers.ts";
import { checkPossible, replacedBy, settleStandings } from "./standing.ts";
import { applyUpdate, readForUpdate } from "./write.ts";

export const restoreEntries = (writer: Writer, inputs: ArchivedEntryInput[], options: ImportOptions) =>
  importBatch(writer, inputs, options, (edit, input) => restoreEntry(edit, input, options));

async function restoreEntry(edit: Edit, input: ArchivedEntryInput, { overwrite }: ImportOptions): Promise<Verdict> {
  const { store } = edit;
  const id = checkId(input.id);
  const content = {
    author: checkAuthor(input.author),
    title: checkTitle(input.title),
    decision: checkDecision(input.decision),
    factSheets: checkFactSheets(input.factSheets),
    status: input.status,
    standing: input.standing,
  };
  checkPossible(input.status, input.standing);
  const history = checkRevisions(input.history, input.revision);
  for (const text of input.imports.flatMap(Object.values))
    if (typeof text === "string") checkText("imports", text, 1_000_000);

  const old = await entryById(store, id);
  if (!old) {
    const entry = await insertEntry(store, {
      id,
      ...content,
      created: checkTime("created", input.created),
      lastEdited: checkTime("lastEdited", input.lastEdited),
      revision: input.revision,
      editedSinceApproval: input.editedSinceApproval,
      source: input.source ? checkText("source", input.source, 4000) : null,
      size: content.decision.length,
      inputHash: "",
      ...(await placeIn(edit, checkProject(input.project), checkNumber(input.number))),
    });
    await addRevisions(store, entry, history);
    for (const record of input.imports) {
      if (!(await importByKey(store, record.key))) await saveImport(store, { ...record, entry: entry.seq });
    }
    return { outcome: "created", id };
  }

  // The histories show which side has moved on since they parted, unless an earlier import made the last change.
  const [shared] = await revisionsOf(store, old.seq, input.revision, input.revision);
  const key = keyOf({ id, name: "" });
  const last = await importByKey(store, key);
  const fileChanged = (shared?.at ?? old.lastEdited) !== input.lastEdited || checksumOf(content) !== input.checksum;
  const asArchived = [input.lastEdited, ...history.map(({ at }) => at)].includes(old.lastEdited);
  const entryChanged = !asArchived && ![last?.checksum, checksumOf(content)].includes(checksumOf(old));
  const known = { id, warnings: notApplied(old, input) };
  if (!overwrite && !fileChanged && !asArchived) return { ...known, outcome: "unchanged" };
  if (!overwrite && entryChanged) return { ...known, outcome: "conflict", error: BOTH_CHANGED };

  const entry = await saveImported(edit, old, { ...old, ...content });
  if (entry !== old) {
    const blank = { key, entry: old.seq, origin: "", fileHash: "", links: [] };
    await saveImport(store, { ...blank, ...last, checksum: checksumOf(entry) });
  }
  const relinked = (overwrite || asArchived) && (await linksDiffer(store, old, input));
  return { ...known, outcome: entry !== old || relinked ? "updated" : "unchanged" };
}

type Lists = Pick<ArchivedEntryInput, LinkKind>;

async function existing(store: Store, lists: Lists, kind: LinkKind) {
  const found = await Promise.all(lists[kind]?.map((target) => findEntry(store, target)) ?? []);
  return found.flatMap((target) => target?.id ?? []);
}

async function linksDiffer(store: Store, { seq }: Entry, lists: Lists) {
  const links = await linksOf(store, seq);
  for (const kind of LINK_KINDS) {
    const stored = links[kind].map(({ id }) => id);
    if (String(stored.sort()) !== String((await existing(store, lists, kind)).sort())) return true;
  }
  return false;
}

function checkRevisions(revisions: ArchivedRevisionInput[], latest: number): ArchivedRevisionInput[] {
  if (latest < 1 || revisions.some(({ revision }) => revision < 1 || revision > latest)) {
    throw badInput(`The revisions must be numbered from 1 to the entry's revision, ${latest}.`);
  }
  return revisions.map((revision) => ({
    ...revision,
    at: checkTime("at", revision.at),
    editor: optionalText("editor", revision.editor, 1000),
    token: optionalText("token", revision.token, 1000),
    reason: optionalText("reason", revision.reason, 20_000),
  }));
}

async function addRevisions(store: Store, { seq }: Entry, revisions: ArchivedRevisionInput[]) {
  for (const { previous, ...revision } of revisions) await insertRevision(store, seq, revision, Object(previous));
}

export const restoreRevisions = (writer: Writer, id: string, revisions: ArchivedRevisionInput[]) =>
  edit(writer, {}, async ({ store }) => {
    const entry = await requireEntry(store, id);
    await addRevisions(store, entry, checkRevisions(revisions, entry.revision));
    return entry.id;
  });

export const restoreLinks = (writer: Writer, inputs: ArchivedLinksInput[]) =>
  importBatch(writer, inputs, {}, async (edit, { id, lastEdited, force, ...lists }) => {
    const before = await readForUpdate(edit, id);
    const { entry } = before;
    const asArchived = entry.lastEdited === lastEdited;
    if (!asArchived && !force) return { outcome: "unchanged" };

    for (const kind of LINK_KINDS) lists[kind] = await existing(edit.store, lists, kind);
    try {
      if (asArchived) {
        // The archive's history already tells of these links.
        const links = await resolveLinks(edit.store, lists, before.links, entry);
        for (const kind of LINK_KINDS) await replaceLinks(edit.store, entry.seq, kind, links[kind]);
        await settleStandings(edit, entry, replacedBy(entry, before.links), replacedBy(entry, links));
      } else await applyUpdate(edit, before, lists);
      return { outcome: "updated" };
    } catch (error) {
      return { outcome: "unchanged", warnings: [`Its links were left out. ${refusal(error)}`] };
    }
  });

export const restoreCounters = (writer: Writer, counters: CounterInput[]) =>
  edit(writer, {}, async ({ store }) => {
    for (const { project, last } of counters) await reserveNumbers(store, checkProject(project), checkNumber(last));
    return counters.length;
  });
