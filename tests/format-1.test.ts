// The stores in fixtures/format-1 use every feature, and log.json is their export. They stand for users' data: never change them.
import { copyFileSync, cpSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { isPostgres } from "../common/settings.ts";
import { runSql } from "../scripts/postgres.ts";
import { stdioDoor } from "./harness/doors.ts";
import { scratch } from "./harness/processes.ts";
import { startLog } from "./harness/stack.ts";

const fixture = (name) => resolve("tests/fixtures/format-1", name);
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const { entries, counters } = readJson(fixture("log.json"));

const openFixture = () =>
  startLog({ ADL_TOKEN: "fixture-board" }, async ({ ADL_DATABASE: store }) => {
    if (isPostgres(store)) await runSql(store, readFileSync(fixture("postgres.sql"), "utf8"));
    else copyFileSync(fixture("adl.db"), store);
  });

async function contentOf(log) {
  const path = join(scratch(), "log.json");
  await log.adl("export", path);
  return readJson(path);
}

const log = await openFixture();

test("every entry, link, revision, import record and counter is as it was saved", async () => {
  expect(await contentOf(log)).toMatchObject({ entries, counters });
});

test("its indexes find what they should", async () => {
  expect(await log.refs({ decision: "GRÖSSERE" })).toEqual(["Payments/ADR-1"]);
  expect(await log.refs({ query: "publishing events" })).toEqual(["ADR-2"]);
  expect(await log.refs({ query: "圧縮" })).toEqual(["Payments/ADR-1"]);
  expect(await log.refs({ governs: "order service" })).toEqual(["ADR-2"]);
  expect(await log.adl("doctor")).toMatchObject({ code: 0 });
});

test("its tokens keep their roles, and a revoked one stays revoked", async () => {
  const as = (token) => stdioDoor({ ...log.env, ADL_TOKEN: token });
  const reader = await as("fixture-wiki");
  expect(await reader.list()).toHaveLength(entries.length);
  await expect(reader.create()).rejects.toThrow(/has the role reader/);
  await expect((await as("fixture-pipeline")).list()).rejects.toThrow(/unknown or revoked/);
});

test("work goes on where it stopped", async () => {
  const log = await openFixture();
  const folder = join(scratch(), "imported");
  cpSync(fixture("imported"), folder, { recursive: true });
  expect((await log.import(folder, "--project", "legacy")).outcomes).toEqual(["unchanged", "unchanged", "unchanged"]);

  // ADR-5 was moved to a project, and ADR-6 deleted.
  expect((await log.create()).ref).toBe("ADR-7");
  expect(await log.gql('mutation { revertEntry(id: "ADR-2", input: { revision: 1 }) { status decision } }')).toEqual({
    revertEntry: {
      status: "Proposed",
      decision: "## Context\n\nPolling is slow.\n\n## Decision\n\nOrders are published as events.\n",
    },
  });
});

test("its export still imports, whole", async () => {
  const log = await startLog();
  await log.import(fixture("log.json"));
  expect(await contentOf(log)).toMatchObject({ entries, counters });
});
