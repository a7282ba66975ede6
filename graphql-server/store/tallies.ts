import { sql } from "kysely";
import type { Status, Tally } from "../generated.ts";
import type { Store } from "./engine.ts";
import { spellingOf } from "./fact-sheets.ts";

const current = (status: Status) =>
  sql<number>`cast(count(*) filter (where status = ${status} and standing = 'Current') as integer)`;

const COUNTS = [
  sql<number>`cast(count(*) as integer)`.as("total"),
  current("Approved").as("inForce"),
  current("Proposed").as("proposed"),
];

export function factSheetTallies({ db }: Store, projectKey?: string): Promise<Tally[]> {
  let query = db.selectFrom("factSheets").innerJoin("entries", "entries.seq", "factSheets.entry");
  if (projectKey) query = query.where("projectKey", "=", projectKey);
  return query
    .select([spellingOf("factSheets.key"), ...COUNTS])
    .groupBy("key")
    .orderBy("key")
    .execute();
}

export function projectTallies({ db }: Store): Promise<Tally[]> {
  const query = db.selectFrom("entries").where("projectKey", "!=", "");
  return query
    .select([sql<string>`min(project)`.as("name"), ...COUNTS])
    .groupBy("projectKey")
    .orderBy("projectKey")
    .execute();
}
