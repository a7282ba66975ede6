import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stdioDoor } from "./harness/doors.ts";
import { graphqlOrigin, isUp, newEnv, startGraphql } from "./harness/processes.ts";
import { stranger } from "./harness/strangers.ts";

test("the first call starts the backend, not the handshake, and it outlives its caller", async () => {
  const env = await newEnv();
  const log = await stdioDoor(env);
  await log.client.listTools();
  expect(readdirSync(env.HOME)).toEqual([]);

  await log.create();
  await log.client.close();
  expect(await isUp(graphqlOrigin(env))).toBe(true);
});

test("two stdio servers that race to make 20 entries each leave 40", async () => {
  const env = await newEnv();
  const logs = await Promise.all([stdioDoor(env), stdioDoor(env)]);
  const made = await Promise.all(logs.flatMap((log) => Array.from({ length: 20 }, () => log.create())));
  const ids = (entries) => entries.map(({ id }) => id).sort();
  expect(new Set(ids(made)).size).toBe(40);
  expect(ids(await logs[0].list())).toEqual(ids(made));
});

test("an idle backend exits in spite of health checks, and the next call starts it again", async () => {
  const env = await newEnv({ ADL_IDLE_EXIT_SECONDS: "1" });
  const log = await stdioDoor(env);
  const entry = await log.create();
  await expect.poll(() => isUp(graphqlOrigin(env))).toBe(false);
  expect(await log.update(entry.id, { title: "Again" })).toMatchObject({ title: "Again" });
});

test.each([
  ["answers", (_request, response) => response.end("hello")],
  ["hangs up", (_request, response) => response.destroy()],
  ["stays silent", () => {}],
])("a program on the port that %s is sent no entry data", async (_what, answer) => {
  const env = await newEnv({ ADL_TIMEOUT_SECONDS: "3" });
  const seen = await stranger(env.ADL_GRAPHQL_PORT, answer);
  await expect((await stdioDoor(env)).create()).rejects.toThrow(
    RegExp(`Port ${env.ADL_GRAPHQL_PORT}.*ADL_GRAPHQL_PORT`),
  );
  expect(new Set(seen)).toEqual(new Set(["GET /healthz"]));
});

test("a server on another store is not used, even when it replaces the right one", async () => {
  const env = await newEnv();
  const right = await startGraphql(env);
  const log = await stdioDoor(env);
  await log.create();
  await right.stop();

  const other = { ...env, ADL_DATABASE: join(env.HOME, "other.db") };
  await startGraphql(other);
  await expect(log.create()).rejects.toThrow(/another store.*ADL_GRAPHQL_PORT/);
  expect(await (await stdioDoor(other)).list()).toEqual([]);
});

test("the caller learns why the backend could not start", async () => {
  const env = await newEnv();
  const ADL_DATABASE = join(env.HOME, "notes.txt");
  writeFileSync(ADL_DATABASE, "These are somebody's notes.");
  await expect((await stdioDoor({ ...env, ADL_DATABASE })).list()).rejects.toThrow(
    /could not start.*not a SQLite database/,
  );
});
