import { type Selectable, type SqlBool, sql } from "kysely";
import type { Standing, Status } from "../generated.ts";
import type { Db, Store } from "./engine.ts";
import { fold } from "./fold.ts";
import { projectKey } from "./projects.ts";
import { statement } from "./statement.ts";
import type { Tables } from "./tables.ts";
import { stems } from "./words.ts";

/** An entry without its text. */
export interface Head {
  seq: number;
  id: string;
  created: string;
  lastEdited: string;
  author: string;
  title: string;
  factSheets: string[];
  status: Status;
  standing: Standing;
  project: string | null;
  number: number;
  revision: number;
  editedSinceApproval: boolean;
  source: string | null;
  inputHash: string;
  /** The length of the text. */
  size: number;
}

/** `unlinked` is set where it is known that the entry has no links, which saves looking for them. */
export type Entry = Head & { decision: string; unlinked?: SqlBool };

export const HEAD_COLUMNS = [
  "seq",
  "id",
  "created",
  "lastEdited",
  "author",
  "title",
  "factSheets",
  "status",
  "standing",
  "project",
  "number",
  "revision",
  "editedSinceApproval",
  "entries.source",
  "inputHash",
  "size",
] as const;

export const fromRow = <Row extends Pick<Selectable<Tables["entries"]>, keyof Head>>(row: Row) => ({
  ...(row as Omit<Row, "factSheets" | "editedSinceApproval">),
  factSheets: JSON.parse(row.factSheets) as string[],
  editedSinceApproval: row.editedSinceApproval === 1,
});

const selectEntries = (db: Db) =>
  db
    .selectFrom("entries")
    .innerJoin("texts", "texts.entry", "entries.seq")
    .select([...HEAD_COLUMNS, "decision"])
    .select(
      sql<SqlBool>`not exists (select 1 from links where links.source = seq or links.target = seq)`.as("unlinked"),
    );

const byId = statement((db, { id }: { id: string }) => selectEntries(db).where("id", "=", id));
const bySeq = statement((db, { seqs }: { seqs: readonly number[] }) => selectEntries(db).where("seq", "in", seqs));
const byNumber = statement((db, ref: { projectKey: string; number: number }) =>
  selectEntries(db)
    .where((eb) => eb.and(ref))
    .orderBy("seq"),
);

export const entryById = async (store: Store, id: string): Promise<Entry | undefined> =>
  (await byId(store, { id })).map(fromRow)[0];

/** More than one only where an import brought in a duplicate. */
export const entriesByNumber = async (store: Store, project: string | null, number: number): Promise<Entry[]> =>
  (await byNumber(store, { projectKey: projectKey(project), number })).map(fromRow);

/** The entries in the order asked for, less any that are gone. */
export async function entriesBySeq(store: Store, seqs: readonly number[]): Promise<Entry[]> {
  if (seqs.length === 0) return [];
  const found = new Map((await bySeq(store, { seqs })).map((row) => [row.seq, fromRow(row)]));
  return seqs.flatMap((seq) => found.get(seq) ?? []);
}

export async function headsBySource({ db }: Store, project: string | null, sources: string[]): Promise<Head[]> {
  if (sources.length === 0) return [];
  const query = db.selectFrom("entries").select(HEAD_COLUMNS).where("projectKey", "=", projectKey(project));
  return (await query.where("source", "in", sources).orderBy("seq").execute()).map(fromRow);
}

function toRow({ decision, unlinked, factSheets, ...fields }: Omit<Entry, "seq">) {
  return {
    ...fields,
    factSheets: JSON.stringify(factSheets),
    editedSinceApproval: Number(fields.editedSinceApproval),
    projectKey: projectKey(fields.project),
    foldedAuthor: fold(fields.author),
    foldedTitle: fold(fields.title),
  };
}

const insertRow = statement((db, row: ReturnType<typeof toRow>) =>
  db.insertInto("entries").values(row).returning("seq"),
);
const insertDecision = statement((db, row: Tables["texts"]) => db.insertInto("texts").values(row));
const insertFolded = statement((db, row: Tables["foldedTexts"]) => db.insertInto("foldedTexts").values(row));
const insertFactSheet = statement((db, row: Tables["factSheets"]) => db.insertInto("factSheets").values(row));

export async function insertEntry(store: Store, fields: Omit<Entry, "seq">): Promise<Entry> {
  const seq = Number((await insertRow(store, toRow(fields)))[0]?.seq);
  const entry = { seq, ...fields };
  await insertText(store, entry);
  return entry;
}

export async function replaceEntry(store: Store, before: Entry, after: Entry) {
  const { seq, ...fields } = after;
  await store.db.updateTable("entries").set(toRow(fields)).where("seq", "=", seq).execute();

  const text = ({ author, title, decision, factSheets }: Entry) =>
    JSON.stringify([author, title, decision, factSheets]);
  if (text(before) === text(after)) return;
  for (const table of ["texts", "foldedTexts", "factSheets"] as const)
    await store.db.deleteFrom(table).where("entry", "=", seq).execute();
  await insertText(store, after);
}

export async function removeEntry({ db }: Store, seq: number) {
  await db.deleteFrom("entries").where("seq", "=", seq).execute();
}

/** Stores the decision and all that searches read. */
async function insertText(store: Store, entry: Entry) {
  const { seq, decision, factSheets } = entry;
  const foldedDecision = fold(decision);
  await insertDecision(store, { entry: seq, decision });
  await insertFolded(store, { entry: seq, foldedDecision });
  for (const name of factSheets) await insertFactSheet(store, { entry: seq, key: fold(name), name });
  await indexEntry(store, entry, foldedDecision);
}

export const indexEntry = (
  { db, engine }: Store,
  { seq, author, title, decision, factSheets }: Entry,
  foldedDecision = fold(decision),
) =>
  engine.index(db, seq, {
    decision: foldedDecision,
    fields: [author, title, ...factSheets].map(fold),
    heading: [title, ...factSheets].flatMap(stems),
    body: stems(decision),
  });
