import type { Store } from "./engine.ts";

/** One spelling of each fact sheet. */
export async function factSheetNames({ db }: Store): Promise<string[]> {
  const query = db.selectFrom("factSheets").select(({ fn }) => fn.min("name").as("name"));
  return (await query.groupBy("key").orderBy("key").execute()).map(({ name }) => name);
}

export async function isKnownFactSheet({ db }: Store, key: string): Promise<boolean> {
  return (await db.selectFrom("factSheets").select("entry").where("key", "=", key).limit(1).execute()).length > 0;
}

export async function carriersOf({ db }: Store, key: string): Promise<number[]> {
  const rows = await db.selectFrom("factSheets").select("entry").where("key", "=", key).orderBy("entry").execute();
  return rows.map(({ entry }) => entry);
}
