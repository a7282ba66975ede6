import type { Insertable } from "kysely";
import type { Change, Revision } from "../generated.ts";
import type { Store } from "./engine.ts";
import { statement } from "./statement.ts";
import type { Tables } from "./tables.ts";

/** The values that a revision replaced, by field. Links are lists of ids. */
export type Previous = Record<string, unknown>;

const insertRow = statement((db, row: Insertable<Tables["revisions"]>) =>
  db
    .insertInto("revisions")
    .values(row)
    .onConflict((conflict) => conflict.doNothing()),
);

/** One that is already there stays, so that a restore can be run again. */
export async function insertRevision(
  store: Store,
  entry: number,
  { revision, at, editor, token, reason, ...rest }: Revision,
  previous: Previous,
) {
  const changes = JSON.stringify(rest.changes);
  await insertRow(store, {
    entry,
    revision,
    at,
    editor,
    token,
    reason,
    changes,
    size: changes.length,
    previous: JSON.stringify(previous),
  });
}

const between = ({ db }: Store, entry: number, oldest: number, newest: number) =>
  db
    .selectFrom("revisions")
    .where("entry", "=", entry)
    .where("revision", ">=", oldest)
    .where("revision", "<=", newest)
    .orderBy("revision", "desc");

export const revisionSizes = (store: Store, entry: number, oldest: number, newest: number) =>
  between(store, entry, oldest, newest).select("size").execute();

/** Newest first. */
export async function revisionsOf(store: Store, entry: number, oldest: number, newest: number): Promise<Revision[]> {
  const query = between(store, entry, oldest, newest).select([
    "revision",
    "at",
    "editor",
    "token",
    "reason",
    "changes",
  ]);
  return (await query.execute()).map((row) => ({ ...row, changes: JSON.parse(row.changes) as Change[] }));
}

export async function replacedValues(store: Store, entry: number, revision: number): Promise<Previous> {
  const row = await between(store, entry, revision, revision).select("previous").executeTakeFirstOrThrow();
  return JSON.parse(row.previous);
}

/** Whole revisions, oldest first. */
export async function revisionsOfMany({ db }: Store, seqs: number[]) {
  const rows = await db
    .selectFrom("revisions")
    .selectAll()
    .where("entry", "in", seqs)
    .orderBy("entry")
    .orderBy("revision")
    .execute();
  return rows.map(({ size, ...row }) => ({
    ...row,
    changes: JSON.parse(row.changes) as Change[],
    previous: JSON.parse(row.previous) as Previous,
  }));
}
