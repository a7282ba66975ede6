import { Failure } from "../../common/failure.ts";
import { isPostgres } from "../../common/settings.ts";
import type { Db, Store } from "./engine.ts";
import { MIGRATIONS, type Migration } from "./migrations.ts";

/** Opens the store at `location`, creating it or bringing it to the current format. */
export async function openStore(location: string, migrations = MIGRATIONS): Promise<Store> {
  const engine = isPostgres(location)
    ? (await import("./postgres.ts")).openPostgres(location)
    : await (await import("./sqlite.ts")).openSqlite(location);
  const store = { db: engine.db, engine };
  try {
    await migrate(store, migrations);
    return store;
  } catch (error) {
    await closeStore(store);
    throw engine.explain(error) ?? error;
  }
}

export async function closeStore({ db, engine }: Store) {
  await engine.scanner?.destroy();
  await db.destroy();
}

async function migrate(store: Store, migrations: Migration[]) {
  async function readFormat({ db, engine }: Store) {
    const format = await engine.readFormat(db);
    if (format <= migrations.length) return format;
    throw new Failure(
      "UNAVAILABLE",
      `The store ${engine.name} has format ${format}, from a newer version of ADL; this one reads up to format ${migrations.length}. Upgrade ADL.`,
    );
  }

  const format = await readFormat(store);
  if (format === migrations.length) return;
  if (format > 0) await store.engine.backUpBeforeMigration?.(format);
  const upgrade = async (db: Db) => {
    const locked = { ...store, db };
    // Read again under the lock: another server may have migrated meanwhile.
    for (const migration of migrations.slice(await readFormat(locked))) await migration(locked);
    await db.updateTable("adlFormat").set({ version: migrations.length }).execute();
  };
  await store.engine.transaction(upgrade, { isMigration: true });
}
