import { randomUUID } from "node:crypto";
import { badInput, Failure, quote } from "../../common/failure.ts";
import type { CreateEntryInput, InputMaybe, UpdateEntryInput } from "../generated.ts";
import { type Entry, entryById, removeEntry } from "../store/entries.ts";
import { linksOf, noLinks } from "../store/links.ts";
import { hash } from "./checksum.ts";
import { type Edit, edit, type Writer } from "./edit.ts";
import { noteNearNames } from "./fact-sheets.ts";
import { checkAuthor, checkDecision, checkFactSheets, checkId, checkProject, checkTitle, ifGiven } from "./input.ts";
import { resolveLinks } from "./links.ts";
import { labelOf, parseRef, requireEntry, sameProject } from "./lookup.ts";
import { placeIn } from "./numbers.ts";
import { type State, saveChange, saveNew } from "./save.ts";
import { editSections } from "./sections.ts";
import { replacedBy, settleStandings, standingAfter } from "./standing.ts";

export function createEntry(writer: Writer, input: CreateEntryInput): Promise<Entry> {
  const id = ifGiven(input.id, checkId) ?? randomUUID();
  const fields = {
    author: checkAuthor(input.author),
    title: checkTitle(input.title),
    decision: checkDecision(input.decision),
    factSheets: checkFactSheets(input.factSheets),
    status: input.status,
    standing: standingAfter(input.standing, input.status),
    project: checkProject(input.project),
  };
  const given = [fields, input.supersedes ?? [], input.amends ?? [], input.relatesTo ?? []];
  const inputHash = hash(given);

  return edit(writer, input, async (edit) => {
    const { store } = edit;
    const existing = await entryById(store, id);
    if (existing?.inputHash === inputHash) return existing;
    if (existing)
      throw new Failure("CONFLICT", `Entry ${id} was created from other input. Update it, or use a new id.`);

    const links = await resolveLinks(store, input, noLinks());
    await noteNearNames(edit, fields.factSheets);
    const now = new Date().toISOString();
    const made = { id, created: now, lastEdited: now, editedSinceApproval: false, source: null, inputHash };
    const entry = await saveNew(edit, { ...fields, ...made, ...(await placeIn(edit, fields.project)) }, links);
    await settleStandings(edit, entry, [], replacedBy(entry, links));
    return entry;
  });
}

export function updateEntry(writer: Writer, id: string, input: UpdateEntryInput): Promise<Entry> {
  return edit(writer, input, async (edit) =>
    applyUpdate(edit, await readForUpdate(edit, id, input.ifLastEdited), input),
  );
}

export async function readForUpdate({ store }: Edit, id: string, ifLastEdited?: InputMaybe<string>): Promise<State> {
  const entry = await requireEntry(store, id);
  if (ifLastEdited?.trim() && Date.parse(ifLastEdited) !== Date.parse(entry.lastEdited)) {
    throw new Failure(
      "CONFLICT",
      `${labelOf(entry)} has changed: its lastEdited is ${entry.lastEdited}, not ${quote(ifLastEdited)}. Nothing was written. Read it again, and apply your change to that.`,
    );
  }
  return { entry, links: await linksOf(store, entry.seq) };
}

/** Only a step back in history sets `editedSinceApproval` itself. */
export type Update = UpdateEntryInput & { editedSinceApproval?: boolean };

export async function applyUpdate(edit: Edit, before: State, input: Update): Promise<Entry> {
  const old = before.entry;
  const status = input.status ?? old.status;
  const title = ifGiven(input.title, checkTitle) ?? old.title;
  const decision = decisionAfter(old.decision, input);
  const reworded = old.editedSinceApproval || title !== old.title || decision !== old.decision;
  const project = checkProject(input.project);

  const entry: Entry = {
    ...old,
    author: ifGiven(input.author, checkAuthor) ?? old.author,
    title,
    decision,
    factSheets: ifGiven(input.factSheets, checkFactSheets) ?? old.factSheets,
    status,
    standing: standingAfter(input.standing, status, before),
    editedSinceApproval: input.editedSinceApproval ?? (reworded && status === "Approved" && !input.status),
    ...(project && !sameProject(project, old.project) && (await placeIn(edit, project))),
  };
  const links = await resolveLinks(edit.store, input, before.links, old);
  if (input.factSheets) await noteNearNames(edit, entry.factSheets, old.factSheets);

  const saved = await saveChange(edit, before, { entry, links });
  await settleStandings(edit, saved, replacedBy(old, before.links), replacedBy(saved, links));
  return saved;
}

export function deleteEntry(writer: Writer, id: string): Promise<string> {
  return edit(writer, {}, async (edit) => {
    const entry = await requireEntry(edit.store, id);
    if (parseRef(id))
      throw badInput(`Deleting is permanent, so it takes an id and no ref. ${labelOf(entry)} has the id ${entry.id}.`);
    const replaced = replacedBy(entry, await linksOf(edit.store, entry.seq));
    await removeEntry(edit.store, entry.seq);
    await settleStandings(edit, entry, replaced, [], "Deprecated");
    return entry.id;
  });
}

function decisionAfter(before: string, { decision, sections }: UpdateEntryInput) {
  if (!sections?.length) return ifGiven(decision, checkDecision) ?? before;
  if (typeof decision === "string")
    throw badInput("Give sections or decision, not both: decision replaces the whole text.");
  return checkDecision(editSections(before, sections));
}
