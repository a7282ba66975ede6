import type { Insertable, Selectable } from "kysely";
import type { ArchivedImportInput, LinkInput } from "../generated.ts";
import type { Store } from "./engine.ts";
import { statement } from "./statement.ts";
import type { Tables } from "./tables.ts";

type ImportRecord = ArchivedImportInput & { entry: number };

const fromRow = (row: Selectable<Tables["imports"]>): ImportRecord => ({
  ...row,
  links: JSON.parse(row.links) as LinkInput[],
});

const byKey = statement((db, { key }: { key: string }) => db.selectFrom("imports").selectAll().where("key", "=", key));

export const importByKey = async (store: Store, key: string): Promise<ImportRecord | undefined> =>
  (await byKey(store, { key })).map(fromRow)[0];

export async function importsOf({ db }: Store, seqs: number[]): Promise<ImportRecord[]> {
  return (await db.selectFrom("imports").selectAll().where("entry", "in", seqs).orderBy("key").execute()).map(fromRow);
}

export const originalOf = async (store: Store, seq: number) =>
  (await importsOf(store, [seq])).find(({ original }) => original !== null)?.original ?? null;

const upsert = statement((db, row: Insertable<Tables["imports"]>) =>
  db
    .insertInto("imports")
    .values(row)
    .onConflict((conflict) => conflict.column("key").doUpdateSet(row)),
);

export async function saveImport(
  store: Store,
  { key, entry, origin, fileHash, checksum, standing, links, original }: ImportRecord,
) {
  await upsert(store, { key, entry, origin, fileHash, checksum, standing, links: JSON.stringify(links), original });
}

export async function rekeyImport({ db }: Store, from: string, to: string) {
  await db.updateTable("imports").set({ key: to }).where("key", "=", from).execute();
}
