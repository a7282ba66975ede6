import type { ImportedEntryInput, ImportKeyInput, ImportOptions } from "../generated.ts";
import type { Store } from "../store/engine.ts";
import { type Entry, entriesBySeq, entryById } from "../store/entries.ts";
import { importByKey, rekeyImport, saveImport } from "../store/imports.ts";
import { noLinks } from "../store/links.ts";
import { projectKey } from "../store/projects.ts";
import { checksumOf, hash } from "./checksum.ts";
import type { Edit, Writer } from "./edit.ts";
import { BOTH_CHANGED, importBatch, notApplied, saveImported, type Verdict } from "./import-batch.ts";
import {
  checkAuthor,
  checkDecision,
  checkFactSheets,
  checkId,
  checkProject,
  checkText,
  checkTime,
  checkTitle,
  ifGiven,
} from "./input.ts";
import { labelOf } from "./lookup.ts";
import { checkNumber, placeIn } from "./numbers.ts";
import { saveNew } from "./save.ts";
import { checkPossible } from "./standing.ts";

export const keyOf = ({ id, project, name }: ImportKeyInput) =>
  hash(id ? id.toLowerCase() : [projectKey(checkProject(project)), name.normalize()]);

/** The id of a file that has none follows from its key, so that a dry run can report it. */
const idFrom = (key: string) => key.replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-4$3-8$4-");

export const importEntries = (writer: Writer, inputs: ImportedEntryInput[], options: ImportOptions) =>
  importBatch(writer, inputs, options, (edit, input) => importEntry(edit, input, options));

/** The fields that the file gives, and no others. */
function statedBy(input: ImportedEntryInput): Partial<Entry> & Pick<Entry, "title" | "decision"> {
  const optional = {
    number: ifGiven(input.number, checkNumber),
    created: ifGiven(input.created, (date) => checkTime("The date", date)),
    author: ifGiven(input.author, checkAuthor),
    factSheets: ifGiven(input.factSheets, checkFactSheets),
    status: input.status ?? undefined,
    standing: input.standing ?? undefined,
  };
  const given = Object.entries(optional).filter(([, value]) => value !== undefined);
  return { title: checkTitle(input.title), decision: checkDecision(input.decision), ...Object.fromEntries(given) };
}

async function importEntry(fileless: Edit, input: ImportedEntryInput, { overwrite }: ImportOptions): Promise<Verdict> {
  const { store } = fileless;
  const source = checkText("The path", input.source, 4000);
  const edit = { ...fileless, reason: `Imported from ${source}` };
  const stated = statedBy(input);
  const key = keyOf(input.key);
  const id = ifGiven(input.key.id, checkId) ?? idFrom(key);
  const file = {
    key,
    origin: checkText("origin", input.origin, 200),
    original: checkText("The file", input.original, 1_000_000),
    fileHash: hash(
      [input.original, stated.decision]
        .map((text) => text.replaceAll("\r\n", "\n"))
        .concat(hash({ ...stated, decision: "" })),
    ),
    standing: stated.standing,
  };
  const adding = (names: string[]) => checkFactSheets([...names, ...(input.addFactSheets ?? [])]);

  const last = (await importByKey(store, key)) ?? (await underAlias(store, input.key, stated));
  const old = last ? (await entriesBySeq(store, [last.entry]))[0] : await entryById(store, id);
  if (!old) {
    const entry = await create(edit, input, { ...stated, id, source, factSheets: adding(stated.factSheets ?? []) });
    await saveImport(store, { ...file, entry: entry.seq, checksum: checksumOf(entry), links: [] });
    return { outcome: "created", id };
  }

  // A date without a time leaves the time of that day as it is.
  const merged = { ...old, ...stated, ...(old.created.startsWith(input.created ?? "") && { created: old.created }) };
  merged.factSheets = adding(merged.factSheets);
  checkPossible(merged.status, merged.standing, old);
  const known = {
    id: old.id,
    linked: Boolean(last?.links.length),
    warnings: notApplied(old, { project: input.key.id ? input.key.project : undefined }),
  };
  const entryChanged = ![last?.checksum, input.checksum, checksumOf(merged)].includes(checksumOf(old));
  const staleExport = entryChanged && checksumOf({ ...old, ...stated }) === input.checksum;
  const fileChanged = last?.fileHash !== file.fileHash && !staleExport;

  if (fileChanged && !overwrite) {
    // A row is the same in any copy of its table, as long as it has the same title.
    const elsewhere =
      last && last.origin !== file.origin && !input.key.id && (input.key.name === source || stated.title !== old.title);
    if (elsewhere) {
      const error = `It would overwrite ${labelOf(old)}, which came from another folder or table. Give this one its own --project, or add --overwrite.`;
      return { ...known, outcome: "conflict", error };
    }
    if (entryChanged) return { ...known, outcome: "conflict", error: BOTH_CHANGED };
  }

  const fileWins = fileChanged || overwrite;
  const wanted = fileWins ? merged : { ...old, factSheets: adding(old.factSheets) };
  if (wanted.number !== old.number) await placeIn(edit, old.project, wanted.number);
  const entry = await saveImported(edit, old, wanted);
  const inStep = fileWins || !entryChanged;
  await saveImport(store, {
    ...file,
    entry: entry.seq,
    origin: fileWins ? file.origin : (last?.origin ?? file.origin),
    original: typeof last?.original === "string" ? file.original : null,
    checksum: inStep ? checksumOf(entry) : (last?.checksum ?? String(input.checksum)),
    links: last?.links ?? [],
  });
  return { ...known, outcome: entry !== old || (last && fileChanged && !input.checksum) ? "updated" : "unchanged" };
}

async function underAlias(store: Store, key: ImportKeyInput, { title, decision, number }: Partial<Entry>) {
  for (const name of key.id ? [] : (key.aliases ?? [])) {
    const record = await importByKey(store, keyOf({ ...key, name }));
    const [entry] = await entriesBySeq(store, record ? [record.entry] : []);
    if (!record || entry?.title !== title || (entry?.decision !== decision && number === undefined)) continue;
    await rekeyImport(store, record.key, keyOf(key));
    return record;
  }
  return undefined;
}

async function create(
  edit: Edit,
  { defaults, key }: ImportedEntryInput,
  stated: Partial<Entry> & Pick<Entry, "id" | "title" | "decision" | "factSheets" | "source">,
) {
  const fields = {
    created: checkTime("The date", defaults.created),
    lastEdited: new Date().toISOString(),
    author: stated.author ?? checkAuthor(defaults.author),
    status: defaults.status,
    standing: "Current" as const,
    editedSinceApproval: false,
    inputHash: "",
    ...stated,
  };
  checkPossible(fields.status, fields.standing);
  return saveNew(edit, { ...fields, ...(await placeIn(edit, checkProject(key.project), stated.number)) }, noLinks());
}
