import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import Database from "better-sqlite3";
import { badInput, codeOf, Failure, messageOf } from "../../common/failure.ts";
import { MIGRATIONS } from "./migrations.ts";
import { findDamage } from "./sqlite.ts";

/** Copies a store that may be in use, and returns how many entries the checked copy holds. */
export async function backUp(path: string, target: string): Promise<number> {
  if (existsSync(target)) throw badInput(`${target} exists already. Choose a new name.`);
  return withCheckedCopy(path, target, (copy) => renameSync(copy, target));
}

/** Puts a checked copy of `file` in the store's place. The store that was there is kept under a new name. */
export async function restore(path: string, file: string): Promise<{ entries: number; kept?: string }> {
  const kept = existsSync(path) ? `${path}.before-restore-${Date.now()}` : undefined;
  const entries = await withCheckedCopy(file, path, (copy) => {
    if (kept) checkUnused(path);
    // A write-ahead log that stayed behind would be replayed into the restored store.
    for (const suffix of ["-shm", "-wal", ""].filter((suffix) => existsSync(path + suffix))) {
      renameSync(path + suffix, (kept ?? `${path}.orphan-${Date.now()}`) + suffix);
    }
    renameSync(copy, path);
  });
  return { entries, kept };
}

/** Writes the copy beside its destination and hands it over only once it has been synced and read back. */
async function withCheckedCopy(source: string, destination: string, use: (copy: string) => void): Promise<number> {
  if (!existsSync(source)) throw new Failure("NOT_FOUND", `There is no file ${source}.`);
  const copy = `${destination}.${process.pid}.partial`;
  mkdirSync(dirname(destination), { recursive: true });
  try {
    const entries = await copyAndCheck(source, copy).catch((error) => {
      throw error instanceof Failure
        ? error
        : badInput(`${source} could not be copied as an ADL store: ${messageOf(error)}. Nothing was changed.`);
    });
    const fd = openSync(copy, "r+");
    fsyncSync(fd);
    closeSync(fd);
    use(copy);
    return entries;
  } finally {
    rmSync(copy, { force: true });
  }
}

async function copyAndCheck(source: string, copy: string) {
  // All pages in one step, which is one read transaction. In several steps, every write would restart the copy.
  await using(new Database(source, { readonly: true }), (db) => db.backup(copy, { progress: () => 0x7fff_ffff }));
  return using(new Database(copy), (db) => {
    db.pragma("journal_mode = delete");
    const format = Number(db.prepare("select version from adlFormat").pluck().get());
    if (format > MIGRATIONS.length)
      throw badInput(`${source} has format ${format}, from a newer version. Upgrade ADL.`);
    const [damage] = findDamage(db);
    if (damage) throw badInput(`${source} is damaged (${damage}). Nothing was changed.`);
    return Number(db.prepare("select count(*) from entries").pluck().get());
  });
}

async function using<T>(db: Database.Database, work: (db: Database.Database) => T | Promise<T>): Promise<T> {
  try {
    return await work(db);
  } finally {
    db.close();
  }
}

/** An exclusive lock is to be had only when no other process has the store open, on whatever port it serves. */
function checkUnused(path: string) {
  const db = new Database(path, { timeout: 3000 });
  try {
    db.pragma("locking_mode = exclusive");
    db.exec("begin exclusive; commit");
  } catch (error) {
    // A store too damaged to lock is just what a restore is for.
    if (codeOf(error).startsWith("SQLITE_BUSY"))
      throw new Failure("CONFLICT", `${path} is in use. Stop the server that is running on it, and try again.`);
  } finally {
    db.close();
  }
}
