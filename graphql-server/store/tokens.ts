import type { Insertable } from "kysely";
import type { Store } from "./engine.ts";
import type { Tables } from "./tables.ts";

export const tokenByHash = ({ db }: Store, hash: string) =>
  db
    .selectFrom("tokens")
    .select(["name", "role"])
    .where("hash", "=", hash)
    .where("revoked", "is", null)
    .executeTakeFirst();

export const hasTokens = async ({ db }: Store) =>
  (await db.selectFrom("tokens").select("name").limit(1).execute()).length > 0;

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
