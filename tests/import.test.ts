import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { launch, scratch, writeFiles } from "./harness/processes.ts";
import { startLog } from "./harness/stack.ts";

const log = await startLog();
beforeEach(log.clear);

const record = (title, status = "Accepted", text = "Some context.") =>
  `# ${title}\n\nDate: 2024-03-04\nDeciders: Platform team\n\n## Status\n\n${status}\n\n## Context\n\n${text}\n`;

const byTitle = async (title) => (await log.search({ title }))[0];

test("a folder becomes entries with their numbers, dates, links and originals, and a dry run reports the same", async () => {
  const files = {
    "0001-poll.md": record("1. Poll", "Superseded by [2. Push](sub/0002-push.md)"),
    "0003-retry.md": record("3. Retry", "Accepted\n\nAmends ADR-2\n\nSupersedes ADR-99"),
    "0003-twin.md": record("3. Twin", "Rejected"),
    "a-note.txt": record("Note", "Proposed"),
    "big.md": "x".repeat(3_000_000),
    "logo.png": "not text",
    "sub/0002-push.md": record("2. Push"),
  };
  const folder = writeFiles(files);
  const dry = await log.import(folder, "--dry-run");
  expect(await log.list()).toEqual([]);
  const real = await log.import(folder);

  expect(real).toEqual(dry);
  expect(real).toMatchObject({
    code: 1,
    outcomes: ["created", "created", "created", "created", "failed", "skipped", "created"],
  });
  expect(real.files[1].warnings).toEqual([
    expect.stringMatching(/number 3 is a duplicate.*Twin/),
    expect.stringContaining("ADR-99"),
  ]);
  expect(real.files[4].error).toContain("too large");
  expect(await byTitle("Poll")).toMatchObject({
    ref: "decisions/ADR-1",
    created: "2024-03-04T00:00:00.000Z",
    author: "Platform team",
    status: "Approved",
    standing: "Superseded",
    supersededBy: [{ title: "Push" }],
  });
  expect(await byTitle("Push")).toMatchObject({ source: "sub/0002-push.md", amendedBy: [{ title: "Retry" }] });
  expect((await byTitle("Note")).number).toBe(4);
  expect((await log.create({ project: "decisions" })).number).toBe(5);
  await expect(log.get("decisions/ADR-3")).rejects.toThrow(/fits 2 entries.*Retry.*Twin/);
  expect((await log.gql('{ entry(id: "decisions/ADR-1") { original } }')).entry.original).toBe(files["0001-poll.md"]);

  const before = await log.list();
  expect((await log.adl("import", folder)).stdout).toMatch(
    /0 created, 0 updated, 5 unchanged, 1 skipped, 0 conflict, 1 failed\.\n5 entries have no fact sheet/,
  );
  expect(await log.list()).toEqual(before);
});

test("a change on one side wins, on both it is a conflict, and --overwrite keeps fields that the file lacks", async () => {
  const folder = writeFiles({ "0001-a.md": record("A") });
  const importing = async (text, ...flags) =>
    (await log.import(writeFiles({ "0001-a.md": record("A", "Accepted", text) }, folder), ...flags)).outcomes[0];
  const [{ id }] = (await log.import(folder)).files;

  expect(await importing("Second.")).toBe("updated");
  await log.update(id, { title: "Renamed", factSheets: ["Shop"] });
  expect(await importing("Second.")).toBe("unchanged");
  expect(await importing("Third.")).toBe("conflict");
  expect(await log.get(id)).toMatchObject({ title: "Renamed", decision: expect.stringContaining("Second.") });
  expect(await importing("Third.", "--overwrite")).toBe("updated");
  expect(await log.get(id)).toMatchObject({
    title: "A",
    decision: expect.stringContaining("Third."),
    factSheets: ["Shop"],
  });
  expect(await importing("Third.", "--fact-sheet", "Web")).toBe("updated");
  expect((await log.get(id)).factSheets).toEqual(["Shop", "Web"]);
});

test("another folder of the same name overwrites nothing", async () => {
  await log.import(writeFiles({ "0001-a.md": record("Ours") }));
  const { code, files } = await log.import(writeFiles({ "0001-a.md": record("Theirs") }));
  expect([code, files[0].outcome, await log.titles({})]).toEqual([1, "conflict", ["Ours"]]);
});

test("links follow the files, and those made by hand stay", async () => {
  const folder = writeFiles({ "0001-a.md": record("Old"), "0002-b.md": record("New", "Accepted. Supersedes ADR-1") });
  const [old, next] = (await log.import(folder)).files;
  const other = await log.create();
  await log.update(next.id, { supersedes: [old.id, other.id] });

  await log.import(writeFiles({ "0002-b.md": record("New") }, folder));
  expect((await log.get(next.id)).supersedes).toMatchObject([{ id: other.id }]);
  expect((await log.get(old.id)).standing).toBe("Current");
});

test("a file that says superseded never comes back into force, and a cycle is cut with a warning", async () => {
  const folder = writeFiles({
    "0001-a.md": record("Old", "Superseded by ADR-2"),
    "0002-b.md": record("New", "Superseded by ADR-1"),
  });
  const [old, next] = (await log.import(folder)).files;
  expect(next.warnings).toEqual([expect.stringContaining("cycle")]);
  await log.import(writeFiles({ "0001-a.md": record("Old", "Superseded") }, folder));
  expect((await log.get(old.id)).standing).toBe("Superseded");
});

test("what a file lacks comes from the flags, with warnings", async () => {
  const folder = writeFiles({ "bare.md": "# Bare\n\n## Decision\n\nWe do it.\n" });
  const { files } = await log.import(folder, "--author", "Ops", "--default-status", "approved", "--project", "ops");
  expect(files[0].warnings).toHaveLength(3);
  expect(await log.list()).toMatchObject([{ author: "Ops", status: "Approved", project: "ops" }]);
});

test("git supplies the project, the path, and the date and author of the first commit", async () => {
  const repository = writeFiles(
    { "docs/old.md": "# Bare\n\nStatus: accepted\n\n## Decision\n\nWe do it.\n" },
    join(scratch(), "shop"),
  );
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=First committer", "-c", "user.email=a@example.com", ...args], {
      cwd: repository,
      env: log.env,
      stdio: "pipe",
    });
  git("init");
  git("add", ".");
  git("commit", "-m", "Add", "--date", "2021-05-06T23:30:00-08:00");
  git("mv", "docs/old.md", "docs/größe.md");
  git("commit", "-m", "Rename");

  await log.import(join(repository, "docs"));
  expect(await log.list()).toMatchObject([
    { project: "shop", source: "docs/größe.md", created: "2021-05-06T00:00:00.000Z", author: "First committer" },
  ]);
});

test("rows are known by number or title, in any order and any copy of the table", async () => {
  const table = (...rows) =>
    join(writeFiles({ "log.csv": ["No;Title;Status;Area;Decision", ...rows].join("\n") }), "log.csv");
  const rows = ["7;Use Kafka;accepted;Shop;Events.", ";Use Redis;draft;Shop;Carts."];
  await log.import(table(...rows), "--map", "Area=factSheets");
  const again = await log.import(table(rows[1], rows[0].replace("Events", "Streams")), "--map", "Area=factSheets");

  expect(again.outcomes).toEqual(["unchanged", "updated"]);
  expect(again.files.map(({ path }) => basename(path))).toEqual(["log.csv, row 2", "log.csv, row 3"]);
  expect(await byTitle("Kafka")).toMatchObject({ number: 7, decision: "Streams.", factSheets: ["Shop"] });
  expect((await log.import(table("7;Another log's seventh;accepted;Web;Text."))).outcomes).toEqual(["conflict"]);
});

test("a row stays the same entry when another comes to share its number or title", async () => {
  const importing = async (...rows) =>
    (await log.import(writeFiles({ "log.csv": ["No,Title,Decision", ...rows].join("\n") }))).outcomes;
  await importing("1,Queues,a", ",Caching,b");
  expect(await importing("1,Queues,a", ",Caching,b", "1,Topics,c", ",Caching,d")).toEqual([
    "unchanged",
    "unchanged",
    "created",
    "created",
  ]);
  expect(await importing("1,Queues,a", ",Caching,b")).toEqual(["unchanged", "unchanged"]);
});

test("one bad file stops no other", async () => {
  const folder = writeFiles({
    "a.csv": "x,y\n1,2\n",
    "b.json": '{"format":"adl","entries":[',
    "c.json": "{}",
    "d.md": record("Long ".repeat(101)),
    "e.md": record("Good"),
    "f.xlsx": "junk",
  });
  expect((await log.import(folder, join(folder, "missing.md"))).outcomes).toEqual([
    "failed",
    "failed",
    "skipped",
    "failed",
    "created",
    "failed",
    "failed",
  ]);
});

test("an empty folder says where it looked", async () => {
  const folder = join(scratch(), "empty");
  mkdirSync(folder);
  expect(await log.adl("import", folder)).toMatchObject({ code: 1, stderr: expect.stringContaining(folder) });
});

test("an interrupted import is finished by running it again", async () => {
  const log = await startLog();
  const files = Array.from({ length: 900 }, (_, n) => [
    `${n + 1}-step.md`,
    record(`Step ${n + 1}`, n ? `Accepted. Supersedes ADR-${n}` : "Accepted"),
  ]);
  const folder = writeFiles(Object.fromEntries(files));
  const count = async () => (await log.gql("{ entries { totalCount } }")).entries.totalCount;

  const first = launch("cli/adl.js", ["import", folder], log.env);
  await expect.poll(count, { interval: 5 }).toBeGreaterThan(0);
  await first.stop("SIGKILL");

  expect((await log.import(folder)).code).toBe(0);
  expect([await count(), await log.titles({ standing: "Current" })]).toEqual([900, ["Step 900"]]);
});

test("a link reaches a stored entry also after another has moved out of the project", async () => {
  const folder = writeFiles({ "0001-one.md": record("1. One"), "0002-two.md": record("2. Two") });
  await log.import(folder, "--project", "moving");
  await log.update("moving/ADR-1", { project: "elsewhere" });
  const { id, ref } = await log.create({ project: "moving", status: "Approved" });
  expect(ref).toBe("moving/ADR-3");
  await log.import(
    writeFiles({ "0002-two.md": record("2. Two", "Accepted\n\nSupersedes ADR-3") }, folder),
    "--project",
    "moving",
  );
  expect((await log.get(id)).standing).toBe("Superseded");
});
