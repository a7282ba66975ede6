import type { Selectable } from "kysely";
import type { Standing, Status } from "../generated.ts";
import type { Store } from "./engine.ts";
import { fold } from "./fold.ts";
import { projectKey } from "./projects.ts";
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

export type Entry = Head & { decision: string };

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

const selectEntries = ({ db }: Store) =>
  db
    .selectFrom("entries")
    .innerJoin("texts", "texts.entry", "entries.seq")
    .select([...HEAD_COLUMNS, "decision"]);

export async function entryById(store: Store, id: string): Promise<Entry | undefined> {
  const row = await selectEntries(store).where("id", "=", id).executeTakeFirst();
  return row && fromRow(row);
}

/** More than one only where an import brought in a duplicate. */
export async function entriesByNumber(store: Store, project: string | null, number: number): Promise<Entry[]> {
  const query = selectEntries(store).where("projectKey", "=", projectKey(project)).where("number", "=", number);
  return (await query.orderBy("seq").execute()).map(fromRow);
}

/** The entries in the order asked for, less any that are gone. */
export async function entriesBySeq(store: Store, seqs: readonly number[]): Promise<Entry[]> {
  if (seqs.length === 0) return [];
  const rows = await selectEntries(store).where("seq", "in", seqs).execute();
  const found = new Map(rows.map((row) => [row.seq, fromRow(row)]));
  return seqs.flatMap((seq) => found.get(seq) ?? []);
}

export async function headsBySource({ db }: Store, project: string | null, sources: string[]): Promise<Head[]> {
  if (sources.length === 0) return [];
  const query = db.selectFrom("entries").select(HEAD_COLUMNS).where("projectKey", "=", projectKey(project));
  return (await query.where("source", "in", sources).orderBy("seq").execute()).map(fromRow);
}

function toRow({ decision, factSheets, ...fields }: Omit<Entry, "seq">) {
  return {
    ...fields,
    factSheets: JSON.stringify(factSheets),
    editedSinceApproval: Number(fields.editedSinceApproval),
    projectKey: projectKey(fields.project),
    foldedAuthor: fold(fields.author),
    foldedTitle: fold(fields.title),
  };
}

export async function insertEntry(store: Store, fields: Omit<Entry, "seq">): Promise<Entry> {
  const { seq } = await store.db.insertInto("entries").values(toRow(fields)).returning("seq").executeTakeFirstOrThrow();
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
  await store.db.deleteFrom("texts").where("entry", "=", seq).execute();
  await store.db.deleteFrom("factSheets").where("entry", "=", seq).execute();
  await insertText(store, after);
}

export async function removeEntry({ db }: Store, seq: number) {
  await db.deleteFrom("entries").where("seq", "=", seq).execute();
}

/** Stores the decision and all that searches read. */
async function insertText(store: Store, entry: Entry) {
  const { seq, decision, factSheets } = entry;
  const foldedDecision = fold(decision);
  const sheets = factSheets.map((name) => ({ entry: seq, key: fold(name), name }));
  await store.db.insertInto("texts").values({ entry: seq, foldedDecision, decision }).execute();
  if (sheets.length > 0) await store.db.insertInto("factSheets").values(sheets).execute();
  await indexEntry(store, entry, foldedDecision);
}

export const indexEntry = (
  { db, engine }: Store,
  { seq, author, title, decision, factSheets }: Entry,
  foldedDecision = fold(decision),
) =>
  engine.index(db, seq, {
    folded: [foldedDecision, ...[author, title, ...factSheets].map(fold)].join("\n"),
    heading: [title, ...factSheets].flatMap(stems),
    body: stems(decision),
  });
