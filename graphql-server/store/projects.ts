import { sql } from "kysely";
import type { CounterInput } from "../generated.ts";
import type { Store } from "./engine.ts";
import { fold } from "./fold.ts";
import { statement } from "./statement.ts";

export const projectKey = (project: string | null) => fold(project ?? "");

const countUp = statement((db, row: { projectKey: string }) =>
  db
    .insertInto("counters")
    .values({ ...row, last: 1 })
    .onConflict((conflict) => conflict.column("projectKey").doUpdateSet({ last: sql`counters.last + 1` }))
    .returning("last"),
);

/** Hands out a project's next number. */
export const nextNumber = async (store: Store, project: string | null) =>
  Number((await countUp(store, { projectKey: projectKey(project) }))[0]?.last);

const anyEntryOf = statement((db, { key }: { key: string }) =>
  db.selectFrom("entries").select("project").where("projectKey", "=", key).limit(sql.lit(1)),
);

/** A project's name as its entries already spell it, or as given for a new one. */
export const spelling = async (store: Store, project: string | null) =>
  project && ((await anyEntryOf(store, { key: projectKey(project) }))[0]?.project ?? project);

/** The entries with this number in any project, and then those closest to it in this one. */
export function nearestNumbers({ db }: Store, project: string | null, number: number, limit: number) {
  return db
    .selectFrom("entries")
    .select(["project", "number", "title"])
    .where((eb) => eb.or({ number, projectKey: projectKey(project) }))
    .orderBy(sql`abs(number - ${number})`)
    .orderBy("seq")
    .limit(limit)
    .execute();
}

const raiseCounter = statement((db, row: { projectKey: string; last: number }) =>
  db
    .insertInto("counters")
    .values(row)
    .onConflict((conflict) =>
      conflict.column("projectKey").doUpdateSet({ last: row.last }).where("counters.last", "<", row.last),
    ),
);

/** Makes sure that no number up to `last` is handed out. */
export const reserveNumbers = (store: Store, project: string | null, last: number) =>
  raiseCounter(store, { projectKey: projectKey(project), last });

export async function countersOf({ db }: Store, key?: string): Promise<CounterInput[]> {
  const query = db.selectFrom("counters").selectAll().orderBy("projectKey");
  const rows = await (key ? query.where("projectKey", "=", key) : query).execute();
  return rows.map(({ projectKey, last }) => ({ project: projectKey || null, last }));
}
