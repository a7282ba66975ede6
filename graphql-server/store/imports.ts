import type { Selectable } from "kysely";
import type { ArchivedImportInput, LinkInput } from "../generated.ts";
import type { Store } from "./engine.ts";
import type { Tables } from "./tables.ts";

export type ImportRecord = ArchivedImportInput & { entry: number };

const fromRow = (row: Selectable<Tables["imports"]>): ImportRecord => ({
  ...row,
  links: JSON.parse(row.links) as LinkInput[],
});

export async function importByKey({ db }: Store, key: string): Promise<ImportRecord | undefined> {
  const row = await db.selectFrom("imports").selectAll().where("key", "=", key).executeTakeFirst();
  return row && fromRow(row);
}

export async function importsOf({ db }: Store, seqs: number[]): Promise<ImportRecord[]> {
  return (await db.selectFrom("imports").selectAll().where("entry", "in", seqs).orderBy("key").execute()).map(fromRow);
}

export const originalOf = async (store: Store, seq: number) =>
  (await importsOf(store, [seq])).find(({ original }) => original !== null)?.original ?? null;

export async function saveImport({ db }: Store, record: ImportRecord) {
  const row = { ...record, links: JSON.stringify(record.links) };
  await db
    .insertInto("imports")
    .values(row)
    .onConflict((conflict) => conflict.column("key").doUpdateSet(row))
    .execute();
}

export async function rekeyImport({ db }: Store, from: string, to: string) {
  await db.updateTable("imports").set({ key: to }).where("key", "=", from).execute();
}
