import { type Insertable, sql } from "kysely";
import type { Store } from "./engine.ts";
import { statement } from "./statement.ts";
import type { Tables } from "./tables.ts";

const byHash = statement((db, { hash }: { hash: string }) =>
  db.selectFrom("tokens").select(["name", "role"]).where("hash", "=", hash).where("revoked", "is", null),
);
const anyToken = statement((db) => db.selectFrom("tokens").select("name").limit(sql.lit(1)));

export const tokenByHash = async (store: Store, hash: string) => (await byHash(store, { hash }))[0];

export const hasTokens = async (store: Store) => (await anyToken(store, {})).length > 0;

export const allTokens = ({ db }: Store) =>
  db.selectFrom("tokens").select(["name", "role", "created", "revoked"]).orderBy("created").orderBy("name").execute();

export async function insertToken({ db }: Store, token: Insertable<Tables["tokens"]>) {
  await db.insertInto("tokens").values(token).execute();
}

export async function markRevoked({ db }: Store, name: string, revoked: string) {
  await db.updateTable("tokens").set({ revoked }).where("name", "=", name).where("revoked", "is", null).execute();
}

export async function removeTokens({ db }: Store) {
  await db.deleteFrom("tokens").execute();
}
