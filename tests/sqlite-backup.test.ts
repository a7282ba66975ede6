import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { stdioDoor } from "./harness/doors.ts";
import { adl, freePort, newEnv } from "./harness/processes.ts";
import { startLog } from "./harness/stack.ts";

test("a backup taken during writes is consistent, and restoring it keeps the store that it replaces", async () => {
  const env = await newEnv();
  const log = await stdioDoor(env);
  const file = join(env.HOME, "backups", "adl.db");
  const made = [await log.create()];

  let backup;
  adl(env, "backup", file, "--json").then((result) => {
    backup = result;
  });
  while (!backup) made.unshift(await log.create());
  made.unshift(await log.create());
  const { entries } = JSON.parse(backup.stdout);

  const { kept } = JSON.parse((await adl(env, "restore", file, "--json")).stdout);
  expect(await log.search({ decision: "kafka" })).toEqual(made.slice(-entries));
  expect(await (await startLog({ ADL_DATABASE: kept })).list()).toEqual(made);
  expect(await adl(env, "backup", file)).toMatchObject({ code: 1, stderr: expect.stringContaining("exists already") });
});

test("a restore refuses a bad file, and refuses while a server that someone started has the store", async () => {
  const log = await startLog();
  const [good, cut, junk] = ["good.db", "cut.db", "junk.db"].map((name) => join(log.env.HOME, name));
  await log.adl("backup", good);
  writeFileSync(cut, readFileSync(good).subarray(0, 20_000));
  writeFileSync(junk, "Some notes.");
  const entry = await log.create();

  for (const file of [cut, junk, "missing.db"])
    expect(await log.adl("restore", file)).toMatchObject({ code: 1, stderr: expect.stringContaining(file) });
  for (const port of [log.env.ADL_GRAPHQL_PORT, String(await freePort())]) {
    expect(await adl({ ...log.env, ADL_GRAPHQL_PORT: port }, "restore", good)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("Stop the server"),
    });
  }
  expect(await log.list()).toEqual([entry]);
});

test("doctor finds a damaged store, and a restore replaces it", async () => {
  const log = await startLog();
  const entry = await log.create();
  const file = join(log.env.HOME, "backup.db");
  await log.adl("backup", file);
  await log.server.stop();
  writeFileSync(log.env.ADL_DATABASE, readFileSync(log.env.ADL_DATABASE).fill(7, 8192, 40_000));

  expect(await log.adl("doctor")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/problem +store: .*damaged/),
  });
  expect((await log.adl("restore", file)).code).toBe(0);
  expect(await log.list()).toEqual([entry]);
});

test("doctor finds entries that the index lacks, and mends it", async () => {
  const log = await startLog();
  const entry = await log.create();
  new Database(log.env.ADL_DATABASE).exec("delete from trigrams").close();
  expect(await log.adl("doctor")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/miss 1 entry.*\n.*--reindex/),
  });
  expect((await log.adl("doctor", "--reindex")).code).toBe(0);
  expect(await log.search({ title: "kafka" })).toEqual([entry]);
});
