import { existsSync } from "node:fs";
import { badInput } from "../common/failure.ts";
import { listen } from "../common/listen.ts";
import { isPostgres, type Settings } from "../common/settings.ts";
import type { Role } from "./generated.ts";
import { looksLike } from "./log/near.ts";
import { howManyFit } from "./log/page-size.ts";
import { createToken, revokeToken } from "./log/tokens.ts";
import { stopSelfStarted } from "./stop.ts";
import { explained, type Store, write } from "./store/engine.ts";
import { entriesBySeq, indexEntry } from "./store/entries.ts";
import { closeStore, openStore } from "./store/open.ts";
import { storedAfter } from "./store/search.ts";
import { backUp, restore } from "./store/sqlite-copies.ts";
import { allTokens, removeTokens } from "./store/tokens.ts";

// What the command line does to the store itself, not through GraphQL.

async function withStore<T>({ database }: Settings, work: (store: Store) => Promise<T>): Promise<T> {
  const store = await openStore(database);
  return explained(store, (async () => work(store))()).finally(() => closeStore(store));
}

export const tokens = (settings: Settings) => ({
  create: (name: string, role: Role) => withStore(settings, (store) => createToken(store, name, role)),
  list: () => withStore(settings, allTokens),
  revoke: (name: string) => withStore(settings, (store) => revokeToken(store, name)),
  reset: () => withStore(settings, (store) => write(store, removeTokens)),
});

function sqlitePath({ database }: Settings, tool: string) {
  if (!isPostgres(database)) return database;
  throw badInput(
    `The store is PostgreSQL, which has its own tool for this: ${tool}. \`adl export log.json\` copies a log from either store.`,
  );
}

export const backUpStore = async (settings: Settings, target: string) =>
  backUp(sqlitePath(settings, "pg_dump --format=custom"), target);

export async function restoreStore(settings: Settings, file: string) {
  const path = sqlitePath(settings, "pg_restore, for what pg_dump wrote");
  await stopSelfStarted(settings);
  // Holding the port keeps a client from starting the server again meanwhile. If it is taken, the store's lock decides.
  const port = await listen(settings.host, settings.graphqlPort, "ADL_GRAPHQL_PORT").catch(() => undefined);
  port?.serve((request) => request.socket.destroy());
  return restore(path, file).finally(port?.close);
}

/** Undefined when there is no store yet. */
export async function inspectStore(settings: Settings) {
  if (!isPostgres(settings.database) && !existsSync(settings.database)) return undefined;
  return withStore(settings, async ({ db, engine }) => ({
    name: engine.name,
    damage: await engine.findDamage?.(),
    unindexed: await engine.countUnindexed(db),
  }));
}

/** Indexes every entry again, in short transactions, so that a running server can go on writing. */
export const reindexStore = (settings: Settings) =>
  withStore(settings, async (store) => {
    for (let last: number | undefined = 0; last !== undefined; ) {
      const after: number = last;
      last = await write(store, async (store) => {
        const next = await storedAfter(store, {}, after, 100);
        const seqs = next.slice(0, howManyFit(next, 1_000_000)).map(({ seq }) => seq);
        for (const entry of await entriesBySeq(store, seqs)) await indexEntry(store, entry);
        return seqs.at(-1);
      });
    }
  });

/** Pairs of names that probably mean the same, by the rule that also warns on a write. */
export const lookAlikes = (names: string[]) =>
  names.flatMap((name, index) =>
    names
      .slice(index + 1)
      .filter(looksLike(name))
      .map((other) => [name, other]),
  );
