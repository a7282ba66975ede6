import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { MIGRATIONS } from "../graphql-server/store/migrations.ts";
import { closeStore, openStore } from "../graphql-server/store/open.ts";
import { stdioDoor } from "./harness/doors.ts";
import { graphqlOrigin, newEnv, runToEnd, scratch, startGraphql } from "./harness/processes.ts";
import { startLog } from "./harness/stack.ts";

async function storeWithAnEntry() {
  const log = await startLog();
  const entry = await log.create();
  await log.server.stop();
  return { ...log, entry, path: log.env.ADL_DATABASE };
}

function query(path, text) {
  const db = new Database(path);
  const statement = db.prepare(text);
  const result = statement.reader ? statement.pluck().all() : statement.run();
  db.close();
  return result;
}

test("the store is in WAL mode with full sync", async () => {
  const store = await openStore(join(scratch(), "new", "folder", "adl.db"));
  const { rows } = await sql`select * from pragma_journal_mode, pragma_synchronous`.execute(store.db);
  await closeStore(store);
  expect(rows).toEqual([{ journal_mode: "wal", synchronous: 2 }]);
});

test.each([
  ["is not a database", (path) => writeFileSync(path, "Some notes."), /not a SQLite database.*ADL_DATABASE/],
  ["is another program's", (path) => query(path, "create table orders (id)"), /another program's database/],
  [
    "is from a newer version",
    async (path) => {
      await closeStore(await openStore(path));
      query(path, "update adlFormat set version = 99");
    },
    /format 99.*Upgrade ADL/,
  ],
])("a store that %s is refused and left as it is", async (_what, make, error) => {
  const env = await newEnv();
  await make(env.ADL_DATABASE);
  const before = readFileSync(env.ADL_DATABASE);
  expect(await runToEnd("graphql-server/server.js", [], env)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(error),
  });
  expect(readFileSync(env.ADL_DATABASE).equals(before)).toBe(true);
});

test("a folder is refused as a store", async () => {
  const { stderr } = await runToEnd("graphql-server/server.js", [], await newEnv({ ADL_DATABASE: scratch() }));
  expect(stderr).toMatch(/cannot be opened.*ADL_DATABASE/);
});

test("a locked store serves reads, refuses writes and recovers", async () => {
  const log = await startLog();
  const entry = await log.create();
  const other = new Database(log.env.ADL_DATABASE).exec("begin immediate");

  const refusal = expect(log.create()).rejects.toThrow(/locked by another program/);
  expect(await log.list()).toEqual([entry]);
  await refusal;

  other.close();
  expect([await log.create(), entry]).toEqual(await log.list());
});

test("a read-only store serves reads and refuses writes", async () => {
  const log = await storeWithAnEntry();
  // File permissions do not stop root, but SQLite opens a file with an unknown write version read-only for anyone.
  writeFileSync(log.path, readFileSync(log.path).fill(3, 18, 19));
  await startGraphql(log.env);
  await expect(log.create()).rejects.toThrow(/is read-only/);
  expect(await log.list()).toEqual([log.entry]);
});

test("a migration takes a backup first, and changes nothing if it fails", async () => {
  const { path, env, entry } = await storeWithAnEntry();
  const retitle = ({ db }) => db.updateTable("entries").set({ title: "Migrated" }).execute();
  const fail = () => Promise.reject(new Error("half done"));

  await expect(openStore(path, [...MIGRATIONS, retitle, fail])).rejects.toThrow("half done");
  expect(query(path, "select title from entries union all select version from adlFormat")).toEqual([entry.title, 1]);

  await closeStore(await openStore(path, [...MIGRATIONS, retitle]));
  expect(query(path, "select title from entries")).toEqual(["Migrated"]);
  const backup = readdirSync(env.HOME).findLast((name) => name.endsWith(".bak"));
  expect(query(join(env.HOME, backup), "select title from entries")).toEqual([entry.title]);
});

test("entries made in the same millisecond come last stored first", async () => {
  const log = await startLog();
  for (const title of ["a", "b", "c"]) await log.create({ title });
  query(log.env.ADL_DATABASE, "update entries set created = '2026-01-01T00:00:00.000Z'");
  const { value, nextCursor } = await log.blocks("adl_search", { limit: 1 });
  expect([value[0].title, ...(await log.titles({ cursor: nextCursor }))]).toEqual(["c", "b", "a"]);
});

test("a fault in the store shows the caller no SQL", async () => {
  const log = await startLog();
  query(log.env.ADL_DATABASE, "drop table texts");
  await expect(log.create()).rejects.toThrow("Error: The server failed unexpectedly; its log has the details.");
  await expect.poll(() => log.server.stderr).toContain("no such table");
});

test("a fault in a long read fails only that read", async () => {
  const log = await startLog();
  const entry = await log.create();
  query(log.env.ADL_DATABASE, "drop table stems");
  await expect(log.search({ query: "kafka" })).rejects.toThrow(/failed unexpectedly/);
  expect(await log.search({ decision: "k" })).toEqual([entry]);
});

test.skipIf(process.platform === "win32")(
  "a store that is moved while in use is whole, and takes no more writes",
  async () => {
    const log = await startLog();
    const { id } = await log.create();
    await expect.poll(() => readFileSync(log.env.ADL_DATABASE).includes(id)).toBe(true);
    renameSync(log.env.ADL_DATABASE, join(log.env.HOME, "moved.db"));
    await expect(log.create()).rejects.toThrow(/was moved or replaced/);
    await expect(log.search({ query: "kafka" })).rejects.toThrow(/was moved or replaced/);
    expect((await fetch(`${graphqlOrigin(log.env)}/healthz`)).status).toBe(503);

    renameSync(join(log.env.HOME, "moved.db"), log.env.ADL_DATABASE);
    expect(await log.search({ query: "kafka" })).toMatchObject([{ id }]);
  },
);

test("a store is the same through a link", async () => {
  const env = await newEnv();
  await startGraphql(env);
  symlinkSync(env.HOME, join(env.HOME, "link"), "junction");
  expect(await (await stdioDoor({ ...env, ADL_DATABASE: join(env.HOME, "link", "adl.db") })).list()).toEqual([]);
});

// prlimit, from util-linux, caps the size of a running process's files.
test.runIf(process.platform === "linux")(
  "a store that cannot grow refuses writes, serves reads, and recovers",
  async () => {
    const log = await startLog();
    const entry = await log.create();
    const limitFiles = (bytes) => execFileSync("prlimit", ["--pid", String(log.server.child.pid), `--fsize=${bytes}:`]);
    const large = { decision: "Many words. ".repeat(40_000) };

    limitFiles(500_000);
    await expect(log.create(large)).rejects.toThrow(/^Error: The store .*(free space|cannot grow)/);
    expect(await log.search({ title: "kafka" })).toEqual([entry]);

    limitFiles("unlimited");
    expect((await log.create(large)).number).toBe(2);
  },
);
