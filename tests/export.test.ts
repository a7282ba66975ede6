import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "./harness/processes.ts";
import { startLog } from "./harness/stack.ts";

const read = (path) => readFileSync(path, "utf8");

const filesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => [path.replaceAll("\\", "/"), read(join(folder, path))]),
  );

async function exported(log, name, ...flags) {
  const path = join(scratch(), name);
  expect(await log.adl("export", path, ...flags)).toMatchObject({ code: 0 });
  return path;
}

const piece = fc.constantFrom(
  ..."aé数😀 \n\t\"'`#*[]<>|&\\/:;,=-.",
  "\r\n",
  "../",
  "---\n",
  "```",
  "null",
  "007",
  "Status: rejected\n",
  "\u2028",
  "\u0085",
  "\u001b",
);
const text = fc.string({ unit: piece, minLength: 1, maxLength: 8 }).filter((value) => value.trim() !== "");
const someEntries = fc.array(fc.nat(), { maxLength: 2 });
const anyEntry = fc.record({
  fields: fc.record({ author: text, title: text, decision: text, factSheets: fc.array(text, { maxLength: 3 }) }),
  project: fc.constantFrom(null, "payments", "CON", "..", "R&D 数"),
  state: fc.constantFrom(
    ["Proposed"],
    ["Approved"],
    ["Approved"],
    ["Proposed", "Rejected"],
    ["Proposed", "Deprecated"],
    ["Approved", "Deprecated"],
  ),
  links: fc.record({ supersedes: someEntries, amends: someEntries, relatesTo: someEntries }),
  edit: fc.option(text),
});

/** Each sample is a whole log of generated entries, which costs far less than a pair of servers for each entry. */
async function generatedLog(seed) {
  const log = await startLog();
  const ids = [];
  for (const { fields, project, state, links, edit } of fc.sample(anyEntry, { seed, numRuns: 70 })) {
    const targets = Object.entries(links).map(([kind, picks]) => [
      kind,
      ids.length ? picks.map((n) => ids[n % ids.length]) : [],
    ]);
    const { id } = await log.create({
      ...fields,
      project,
      status: state[0],
      standing: state[1],
      ...Object.fromEntries(targets),
    });
    if (edit) await log.update(id, { decision: edit, reason: edit });
    ids.push(id);
  }
  await log.delete(ids.at(-1));
  await log.import(writeFiles({ "0001-a.md": "# Imported\n\nStatus: superseded\n\n## Context\n\nText.\n" }));
  return log;
}

/** What every format keeps. */
async function essence(log) {
  const ids = (links = []) => links.map(({ id }) => id).sort();
  const entries = (await log.list()).map((entry) => [
    entry.id,
    ["ref", "author", "title", "decision", "factSheets", "status", "standing"].map((field) => entry[field]),
    ["supersedes", "amends", "relatesTo"].map((kind) => ids(entry[kind])),
  ]);
  return Object.fromEntries(entries.map(([id, ...rest]) => [id, rest]));
}

const logs = [await generatedLog(1), await generatedLog(2)];

test.each(logs)("JSON gives the same log (%#)", async (log) => {
  const [file, copy] = [await exported(log, "log.json"), await startLog()];
  expect((await copy.import(file)).code).toBe(0);
  expect(await copy.list()).toEqual(await log.list());
  expect(read(await exported(copy, "log.json"))).toBe(read(file));
  expect(new Set((await copy.import(file)).outcomes)).toEqual(new Set(["unchanged"]));
});

test.each(logs)("Markdown exports, imports and exports to identical files (%#)", async (log) => {
  const [folder, copy] = [await exported(log, "out"), await startLog()];
  expect((await copy.import(folder)).code).toBe(0);
  expect(await essence(copy)).toEqual(await essence(log));
  expect(filesIn(await exported(copy, "out"))).toEqual(filesIn(folder));
  expect(readdirSync(join(folder, ".."))).toEqual(["out"]);
  expect(filesIn(folder)["index.md"]).toContain("```mermaid");
});

test.each(logs)("CSV keeps the entries and their links (%#)", async (log) => {
  const copy = await startLog();
  expect((await copy.import(await exported(log, "log.csv"))).code).toBe(0);
  expect(await essence(copy)).toEqual(await essence(log));
});

test.each(["out", "log.csv", "log.json"])("importing %s into its own log changes nothing", async (name) => {
  const before = await logs[0].list();
  const { outcomes } = await logs[0].import(await exported(logs[0], name));
  expect(outcomes.filter((outcome) => outcome !== "skipped")).toEqual(before.map(() => "unchanged"));
  expect(await logs[0].list()).toEqual(before);
});

test("a typed array may have status words in any case, numbers as text and nulls; broken JSON says where", async () => {
  const [copy, entry] = [await startLog(), { title: "Typed", decision: "Text.", author: null, project: "" }];
  const folder = writeFiles({
    "a.json": JSON.stringify([{ ...entry, status: " approved", standing: "DEPRECATED", number: "7" }]),
    "b.json": "[ NaN ]",
  });
  expect((await copy.import(folder)).files[1].error).toBe('The JSON cannot be read: Unexpected "N" at byte 2.');
  expect(await copy.list()).toMatchObject([
    { ref: "decisions/ADR-7", status: "Approved", standing: "Deprecated", author: "Unknown" },
  ]);
});

test("the array that adl list prints can be imported", async () => {
  const [copy, file] = [await startLog(), join(scratch(), "list.json")];
  writeFileSync(file, Buffer.from(`\uFEFF${(await logs[0].adl("list", "--json")).stdout}`, "utf16le"));
  expect((await copy.import(file)).code).toBe(0);
  expect(await essence(copy)).toEqual(await essence(logs[0]));
});

test.each([
  ["out", "out/0001-use-kafka.md"],
  ["log.csv", "log.csv"],
  ["log.json", "log.json"],
])("an edit in %s updates the entry, unless that has changed too", async (name, inner) => {
  const log = await startLog();
  const { id } = await log.create();
  async function importEdited(path, from, to) {
    const file = join(path, "..", inner);
    writeFileSync(file, read(file).replace(from, to));
    return (await log.import(file)).outcomes;
  }
  const first = await exported(log, name);
  expect(await importEdited(first, "Orders are", "Sales are")).toEqual(["updated"]);
  expect(await importEdited(first, "Sales are", "Events are")).toEqual(["updated"]);

  const stale = await exported(log, name);
  await log.update(id, { title: "Changed in the log" });
  expect(await importEdited(stale, "", "")).toEqual(["unchanged"]);
  expect(await importEdited(stale, "Events are", "Parcels are")).toEqual(["conflict"]);
  expect(await log.get(id)).toMatchObject({ title: "Changed in the log", decision: "Events are published to Kafka." });
});

test("a history that is longer than a request is kept whole", async () => {
  const [log, copy] = [await startLog(), await startLog()];
  const { id } = await log.create();
  for (const letter of "abcde") await log.update(id, { decision: letter.repeat(400_000) });
  const file = await exported(log, "log.json");
  await copy.import(file);
  expect(read(await exported(copy, "log.json")) === read(file)).toBe(true);
});

test("no file of the user's is overwritten unasked, and a lossy format says what it leaves out", async () => {
  const folder = writeFiles({ "index.md": "Mine", "log.csv": "Mine" });
  for (const path of [folder, join(folder, "log.csv")]) {
    expect(await logs[0].adl("export", path)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("--overwrite"),
    });
  }
  expect(filesIn(folder)).toEqual({ "index.md": "Mine", "log.csv": "Mine" });
  expect((await logs[0].adl("export", folder, "--overwrite", "--project", "payments")).stdout).toContain(
    "leaves out history",
  );
  expect((await logs[0].adl("export", folder, "--project", "payments")).code).toBe(0);
  expect((await logs[0].adl("export", folder, "--project", "none")).stderr).toContain("not found");
});

test("links that --overwrite takes back are reported, and no file of an earlier export stays unnoticed", async () => {
  const log = await startLog();
  const [old, next, gone] = [await log.create(), await log.create(), await log.create()];
  const [file, folder] = [await exported(log, "log.json"), await exported(log, "out")];
  await log.update(next.id, { amends: [old.id] });
  expect((await log.import(file)).outcomes[1]).toBe("unchanged");
  expect((await log.import(file, "--overwrite")).outcomes).toEqual(["unchanged", "updated", "unchanged"]);

  await log.update(next.id, { title: "Renamed" });
  await log.delete(gone.id);
  expect((await log.adl("export", folder, "--overwrite")).stderr).toMatch(/^.*0003-use-kafka.md is left.*\n$/);
  expect(readdirSync(folder).sort()).toEqual(["0001-use-kafka.md", "0002-renamed.md", "0003-use-kafka.md", "index.md"]);
  expect((await log.adl("export", join(folder, "log.xlsx"))).stderr).toContain("does not write .xlsx");
});
