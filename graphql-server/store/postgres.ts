import { setTimeout as sleep } from "node:timers/promises";
import { Kysely, PostgresDialect, type PostgresPoolClient, sql } from "kysely";
import pg from "pg";
import { codeOf, Failure, messageOf } from "../../common/failure.ts";
import { storeName } from "../../common/settings.ts";
import type { Db, Engine } from "./engine.ts";
import { postgresSearch } from "./postgres-search.ts";
import type { Tables } from "./tables.ts";

/** The advisory lock that every write holds, on every replica: "ADL" in ASCII. */
const WRITE_LOCK = 0x41_44_4c;

const QUERY_LIMIT_MS = 15_000;
const PING_LIMIT_MS = 3000;

/** It leaves out the address, since a caller with no token can see it. */
const refuse = (problem: string) => new Failure("UNAVAILABLE", `The PostgreSQL store ${problem}.`);

export function openPostgres(url: string): Engine {
  const pool = new pg.Pool({
    connectionString: url,
    connectionTimeoutMillis: 5000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    fallback_application_name: "adl",
  });
  // A connection that breaks fails its query and is replaced. Without listeners it would also end the process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  let migrating = false;

  async function connect() {
    const client = await pool
      .connect()
      .catch((error) => Promise.reject(refuse(problemOf(error) ?? unreachable(error))));
    // A server that has gone silent loses the connection, so that no half-done transaction is ever used again.
    function query(text: string, values: unknown[]) {
      const timer = migrating ? undefined : setTimeout(() => client.connection.stream.destroy(), QUERY_LIMIT_MS);
      return client.query(text, values).finally(() => clearTimeout(timer));
    }
    return { query, release: () => client.release() } as unknown as PostgresPoolClient;
  }
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool: { connect, end: () => pool.end() } }) });

  async function transaction<T>(work: (db: Db) => Promise<T>, { isMigration = false } = {}): Promise<T> {
    let committing = false;
    migrating = isMigration;
    try {
      return await db
        .transaction()
        .setIsolationLevel("read committed")
        .execute(async (db) => {
          // The timeouts keep a replica that froze from holding up the others for good.
          await sql`select set_config('lock_timeout', ${isMigration ? "0" : "10s"}, true), set_config('idle_in_transaction_session_timeout', '8s', true),
          set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), true),
          pg_advisory_xact_lock(${sql.lit(WRITE_LOCK)})`.execute(db);
          const result = await work(db);
          committing = true;
          return result;
        });
    } catch (error) {
      throw committing
        ? refuse("did not confirm the write. It may have happened: look at the log before you try again")
        : error;
    } finally {
      migrating = false;
    }
  }

  return {
    db,
    name: storeName(url),
    transaction,
    async ping() {
      const late = sleep(PING_LIMIT_MS, undefined, { ref: false }).then(() =>
        Promise.reject(refuse(unreachable("no answer"))),
      );
      await Promise.race([db.selectFrom("adlFormat").select("version").execute(), late]);
    },
    explain(error) {
      const problem = problemOf(error);
      return problem ? refuse(problem) : undefined;
    },
    async readFormat(db) {
      const { rows } = await sql<{ version: number; encoding: string; present: boolean }>`select
        current_setting('server_version_num')::int as version, current_setting('server_encoding') as encoding,
        exists (select from pg_tables where schemaname = current_schema() and tablename = 'adlFormat') as present`.execute(
        db,
      );
      const { version = 0, encoding, present } = rows[0] ?? {};
      if (version < 150_000) throw refuse("needs PostgreSQL 15 or later");
      if (encoding !== "UTF8") throw refuse(`has the encoding ${encoding}. Create the database with ENCODING 'UTF8'`);
      return present ? (await db.selectFrom("adlFormat").selectAll().executeTakeFirstOrThrow()).version : 0;
    },
    textType: sql`text collate "C"`,
    serialKey: ["integer", (column) => column.generatedAlwaysAsIdentity().primaryKey()],
    ...postgresSearch,
  };
}

const unreachable = (error: unknown) =>
  `cannot be reached (${codeOf(error) || messageOf(error)}). Check PostgreSQL and ADL_DATABASE, and try again; nothing was changed`;

/** By SQLSTATE, or its class. */
const FIXES: Record<string, string> = {
  "28": "Check the user and password in ADL_DATABASE",
  "3D000": "Create the database, or check its name in ADL_DATABASE",
  "3F000": "Create a schema for the user, or grant it CREATE on public",
  "25006": "Point ADL_DATABASE at the primary",
  "42501": "Grant the user CREATE on the schema, and all rights on ADL's tables",
  "42P07": "Give ADL a database or schema of its own",
  "53": "Free space or connections there, and try again; nothing was changed",
  "55P03": "Another writer holds the lock. Try again; nothing was changed",
};

function problemOf(error: unknown): string | undefined {
  if (error instanceof Failure) return undefined;
  const code = codeOf(error);
  const fix = FIXES[code] ?? FIXES[code.slice(0, 2)];
  if (fix) return `refused: ${messageOf(error)}. ${fix}`;
  const isLost =
    /^(08|57|25P03|ECONN|EPIPE|ETIMEDOUT)/.test(code) || /Connection terminated|not queryable/.test(messageOf(error));
  return isLost ? unreachable(error) : undefined;
}
