import { sql } from "kysely";
import type { CounterInput } from "../generated.ts";
import type { Store } from "./engine.ts";
import { fold } from "./fold.ts";

export const projectKey = (project: string | null) => fold(project ?? "");

/** Hands out a project's next number. */
export async function nextNumber({ db }: Store, project: string | null): Promise<number> {
  const { last } = await db
    .insertInto("counters")
    .values({ projectKey: projectKey(project), last: 1 })
    .onConflict((conflict) => conflict.column("projectKey").doUpdateSet({ last: sql`counters.last + 1` }))
    .returning("last")
    .executeTakeFirstOrThrow();
  return last;
}

/** A project's name as its entries already spell it, or as given for a new one. */
export async function spelling({ db }: Store, project: string | null): Promise<string | null> {
  if (project === null) return null;
  const query = db.selectFrom("entries").select("project").where("projectKey", "=", projectKey(project));
  return (await query.limit(1).executeTakeFirst())?.project ?? project;
}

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

/** Makes sure that no number up to `last` is handed out. */
export async function reserveNumbers({ db }: Store, project: string | null, last: number) {
  await db
    .insertInto("counters")
    .values({ projectKey: projectKey(project), last })
    .onConflict((conflict) => conflict.column("projectKey").doUpdateSet({ last }).where("counters.last", "<", last))
    .execute();
}

export async function countersOf({ db }: Store, key?: string): Promise<CounterInput[]> {
  const query = db.selectFrom("counters").selectAll().orderBy("projectKey");
  const rows = await (key ? query.where("projectKey", "=", key) : query).execute();
  return rows.map(({ projectKey, last }) => ({ project: projectKey || null, last }));
}
