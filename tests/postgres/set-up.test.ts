import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import pg from "pg";
import { expect, test } from "vitest";
import { newDatabase, runSql } from "../../scripts/postgres.ts";
import { adl, freePort, graphqlOrigin, newEnv, runToEnd, scratch } from "../harness/processes.ts";
import { startLog } from "../harness/stack.ts";

const SERVER = process.env.TEST_POSTGRES_URL;
const PASSWORD = "hunter2hunter2";
await runSql(SERVER, `create role modest login password '${PASSWORD}'`);

const asModest = (url, changes = {}) =>
  Object.assign(new URL(url), { username: "modest", password: PASSWORD, ...changes }).href;

async function withExtension() {
  const url = await newDatabase(SERVER);
  await runSql(url, "create extension pg_trgm");
  return url;
}

test.each([
  [
    "a server that is down",
    async () => asModest(SERVER, { port: await freePort() }),
    /cannot be reached.*ADL_DATABASE/,
  ],
  [
    "a wrong password",
    async () => asModest(SERVER, { username: "adl" }),
    /password authentication failed.*ADL_DATABASE/,
  ],
  ["a missing database", async () => asModest(SERVER, { pathname: "/none" }), /Create the database/],
  [
    "an extension that the user may not create",
    async () => asModest(await newDatabase(SERVER)),
    /CREATE EXTENSION pg_trgm|Grant the user/,
  ],
  ["a schema that the user may not write to", async () => asModest(await withExtension()), /Grant the user CREATE/],
  ["another encoding", async () => asModest(await newDatabase(SERVER, "encoding 'LATIN1'")), /ENCODING 'UTF8'/],
  [
    "a password with an unencoded slash",
    async () => `postgres://modest:12/${PASSWORD}@127.0.0.1/adl`,
    /percent-encoded/,
  ],
])("%s is one line with the fix and without the password", async (_what, url, message) => {
  const { code, stderr } = await runToEnd("graphql-server/server.js", [], await newEnv({ ADL_DATABASE: await url() }));
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^Error: .*\n$/)]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toContain(PASSWORD);
});

test("a user who may create tables but no extension is told who can", async () => {
  const url = await newDatabase(SERVER);
  await runSql(url, "grant create on schema public to modest");
  expect((await adl(await newEnv({ ADL_DATABASE: asModest(url) }), "token", "list")).stderr).toMatch(
    /administrator run CREATE EXTENSION pg_trgm/,
  );
});

test("adl backup points to pg_dump", async () => {
  expect(await adl(await newEnv(), "backup", "file")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("pg_dump"),
  });
});

test("a JSON export moves a log from SQLite to PostgreSQL and back, whole", async () => {
  const sqlite = () => startLog({ ADL_DATABASE: join(scratch(), "adl.db") });
  const [first, second, third] = [await sqlite(), await startLog(), await sqlite()];
  await first.import(resolve("docs/decisions"), "--project", "Iıİ");
  const { id } = await first.create({ status: "Approved", supersedes: ["Iıİ/ADR-1"], relatesTo: ["Iıİ/ADR-2"] });
  await first.update(id, { decision: "Größe 😀" });

  const texts = [];
  for (const [from, to] of [[first, second], [second, third], [third]]) {
    const file = join(scratch(), "log.json");
    await from.adl("export", file);
    await to?.import(file);
    texts.push(readFileSync(file, "utf8"));
  }
  expect(texts).toEqual([texts[0], texts[0], texts[0]]);
  expect(await second.list()).toEqual(await first.list());
});

test("health fails when PostgreSQL stops answering, without naming it", async () => {
  const log = await startLog();
  const other = new pg.Client(log.env.ADL_DATABASE);
  await other.connect();
  await other.query('begin; lock table "adlFormat"');
  const response = await fetch(`${graphqlOrigin(log.env)}/healthz`);
  await other.end();
  expect(response.status).toBe(503);
  expect(await response.text()).not.toContain("127.0.0.1");
});
