import { mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { Kysely, type SqliteDatabase, SqliteDialect, sql } from "kysely";
import { codeOf, Failure, messageOf } from "../../common/failure.ts";
import type { Engine } from "./engine.ts";
import { sqliteIndexer, sqliteIndexes } from "./sqlite-indexes.ts";
import { preparer } from "./sqlite-prepare.ts";
import { openScanner } from "./sqlite-scanner.ts";
import { sqliteSearch } from "./sqlite-search.ts";
import type { Tables } from "./tables.ts";

const LOCK_WAIT_MS = 3000;
const QUIET_MS = 1000;

export async function openSqlite(path: string): Promise<Engine> {
  let connection: Database.Database;
  try {
    mkdirSync(dirname(path), { recursive: true });
    connection = new Database(path, { timeout: 0 });
    await whenUnlocked(async () => configure(connection, path));
  } catch (error) {
    throw error instanceof Failure ? error : (explain(error, path) ?? cannotOpen(error, path));
  }
  const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database: forKysely(connection) }) });

  const indexer = sqliteIndexer(connection);
  const checkInPlace = watchFile(path);
  // Soon after the last write the main file holds everything, for whoever copies it without its -wal file.
  const quiet = setTimeout(() => sql`pragma wal_checkpoint(passive)`.execute(db).catch(() => {}), QUIET_MS).unref();

  return {
    db,
    scanner: openScanner(path, checkInPlace),
    name: path,
    async transaction(work) {
      checkInPlace();
      quiet.refresh();
      return whenUnlocked(() => db.transaction().execute((db) => indexer.during(() => work(db))));
    },
    async ping() {
      checkInPlace();
      await db.selectFrom("adlFormat").select("version").execute();
    },
    explain: (error) => explain(error, path),
    async readFormat(db) {
      const { rows } = await sql`select 1 from sqlite_schema where name = 'adlFormat'`.execute(db);
      return rows.length === 0 ? 0 : (await db.selectFrom("adlFormat").selectAll().executeTakeFirstOrThrow()).version;
    },
    async backUpBeforeMigration(format) {
      await connection.backup(`${path}.format-${format}-${Date.now()}.bak`);
    },
    findDamage: async () => findDamage(connection),
    textType: sql`text`,
    serialKey: ["integer", (column) => column.primaryKey().autoIncrement()],
    ...sqliteSearch,
    ...sqliteIndexes,
    index: indexer.index,
  };
}

export function findDamage(connection: Database.Database): string[] {
  const problems = connection.prepare<[], string>("pragma integrity_check(5)").pluck().all();
  return problems.filter((problem) => problem !== "ok");
}

function configure(connection: Database.Database, path: string) {
  // Look before the first pragma, which would already change another program's file.
  const tables = connection.prepare("select name from sqlite_schema").pluck().all();
  if (tables.length > 0 && !tables.includes("adlFormat")) {
    throw new Failure(
      "UNAVAILABLE",
      `${path} is another program's database. Set ADL_DATABASE to an ADL store or a new file.`,
    );
  }
  connection.pragma("journal_mode = WAL");
  // In WAL mode the default is NORMAL, which can lose acknowledged writes when the power fails.
  connection.pragma("synchronous = FULL");
  connection.pragma("foreign_keys = ON");
}

/** Returns a check that the file is still at its path. Writes to one that was moved or deleted would be lost. */
function watchFile(path: string) {
  const inode = () => statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;
  const opened = inode();
  return () => {
    if (inode() === opened) return;
    throw new Failure(
      "UNAVAILABLE",
      `The store ${path} was moved or replaced while in use. Put it back, or restart the server.`,
    );
  };
}

/** Waits out another process's lock. SQLite's own waiting would block the event loop, and with it every read. */
async function whenUnlocked<T>(attempt: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + LOCK_WAIT_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!codeOf(error).startsWith("SQLITE_BUSY") || Date.now() > deadline) throw error;
      await sleep(10);
    }
  }
}

/** Mends how Kysely begins and ends a transaction. */
function forKysely(connection: Database.Database): SqliteDatabase {
  const prepare = preparer(connection);
  return {
    close: () => connection.close(),
    prepare(text) {
      // A deferred transaction that reads and then writes fails at once when another process wrote in between.
      if (text === "begin") text = "begin immediate";
      // After a full disk SQLite has rolled back by itself, and a second rollback's error would hide the cause.
      if (text === "rollback" && !connection.inTransaction) text = "select 1";
      return prepare(text);
    },
  };
}

const PROBLEMS: Record<string, string> = {
  BUSY: "is locked by another program. Close that program and try again; nothing was changed",
  READONLY: "is read-only. Give this user write access to the file and its folder; nothing was changed",
  NOTADB: "is not a SQLite database. Set ADL_DATABASE to an ADL store or a new file, or run `adl restore FILE`",
  CORRUPT: "is damaged. Run `adl restore FILE` with a backup",
  FULL: "cannot grow. Free some disk space and try again; nothing was changed",
  IOERR: "could not be read or written. Check the disk and its free space, and try again",
};

function explain(error: unknown, path: string) {
  const problem = PROBLEMS[/^SQLITE_([A-Z]+)/.exec(codeOf(error))?.[1] ?? ""];
  return problem ? new Failure("UNAVAILABLE", `The store ${path} ${problem}.`) : undefined;
}

function cannotOpen(error: unknown, path: string) {
  const fix =
    codeOf(error) === "ERR_DLOPEN_FAILED"
      ? "Install ADL again with this version of Node (npm ci)"
      : "Set ADL_DATABASE to a file in a folder that this user can write to";
  return new Failure(
    "UNAVAILABLE",
    `The store ${path} cannot be opened (${messageOf(error).replace(/\s+/g, " ")}). ${fix}.`,
  );
}
