import { sql } from "kysely";
import type { Store } from "./engine.ts";
import { statement } from "./statement.ts";

/** A fact sheet is shown as the first entry that carries it spells it. */
export const spellingOf = (key: string) =>
  sql<string>`(select name from "factSheets" as first where first.key = ${sql.ref(key)} order by entry limit 1)`.as(
    "name",
  );

/** Steps from key to key in the index, and so reads one row for each. */
export async function factSheetNames({ db }: Store): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`
    with recursive keys (sheet) as (
      select min(key) from "factSheets"
      union all select (select min(key) from "factSheets" where key > sheet) from keys where sheet is not null)
    select ${spellingOf("sheet")} from keys where sheet is not null`.execute(db);
  return rows.map(({ name }) => name);
}

const anyCarrier = statement((db, { key }: { key: string }) =>
  db.selectFrom("factSheets").select("entry").where("key", "=", key).limit(sql.lit(1)),
);

export const isKnownFactSheet = async (store: Store, key: string) => (await anyCarrier(store, { key })).length > 0;

export async function carriersOf({ db }: Store, key: string): Promise<number[]> {
  const rows = await db.selectFrom("factSheets").select("entry").where("key", "=", key).orderBy("entry").execute();
  return rows.map(({ entry }) => entry);
}
