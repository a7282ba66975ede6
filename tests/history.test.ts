import { applyPatch } from "diff";
import { expect, test } from "vitest";
import { startLog } from "./harness/stack.ts";

const log = await startLog();
const historyOf = async (id) => (await log.get(id, { history: true })).history;
const revert = (id, input) =>
  log.gql("mutation ($id: ID!, $input: RevertEntryInput!) { revertEntry(id: $id, input: $input) { id } }", {
    id,
    input,
  });

test("each create and change is a revision, newest first, and a change of nothing is none", async () => {
  const entry = await log.create({ decision: "one\ntwo\n", editor: "First editor" });
  const updated = await log.update(entry.id, { title: "New", decision: "one\n2\n", reason: "Shorter" });
  await log.update(entry.id, { title: "New", reason: "Again" });

  expect(await historyOf(entry.id)).toEqual([
    {
      revision: 2,
      at: updated.lastEdited,
      editor: null,
      token: null,
      reason: "Shorter",
      changes: [
        { field: "title", from: entry.title, to: "New" },
        { field: "decision", diff: "--- before\n+++ after\n@@ -1,2 +1,2 @@\n one\n-two\n+2\n" },
      ],
    },
    expect.objectContaining({ revision: 1, at: entry.created, editor: "First editor" }),
  ]);
  expect(await log.get(entry.id)).not.toHaveProperty("history");
});

test("the tool shows the newest 50 revisions and says so; GraphQL pages through all", async () => {
  const { id } = await log.create();
  for (let n = 2; n <= 55; n++) await log.update(id, { title: `Title ${n}` });
  const { value, notes } = await log.blocks("adl_get", { id, history: true });
  expect([value.history.length, value.history[0].revision, notes]).toEqual([
    50,
    55,
    [expect.stringContaining("50 of 55")],
  ]);

  const query =
    "query ($id: ID!, $after: String) { entry(id: $id) { history(first: 20, after: $after) { nodes { revision } pageInfo { hasNextPage endCursor } } } }";
  const seen = [];
  for (let pageInfo = { hasNextPage: true, endCursor: null }; pageInfo.hasNextPage; ) {
    const { history } = (await log.gql(query, { id, after: pageInfo.endCursor })).entry;
    seen.push(...history.nodes.map(({ revision }) => revision));
    pageInfo = history.pageInfo;
  }
  expect(seen).toEqual(Array.from({ length: 55 }, (_, n) => 55 - n));
});

test("unrelated texts of 500,000 characters get a valid diff, and their history still fits a result", async () => {
  const text = (mark) =>
    Array.from({ length: 70_000 }, (_, n) => `${mark}${n}\n`)
      .join("")
      .slice(0, 500_000 - mark.length);
  const { id } = await log.create({ decision: text("a") });
  for (const mark of ["b", "c", "d", "e", "f"]) await log.update(id, { decision: text(mark) });
  const { value, notes } = await log.blocks("adl_get", { id, history: true });
  expect(applyPatch(text("e"), value.history[0].changes[0].diff)).toBe(text("f"));
  expect(notes).toEqual([expect.stringContaining("of 6 revisions")]);
});

test("editedSinceApproval follows the title and text, until the next approval", async () => {
  const { id } = await log.create();
  const flagAfter = async (change) => (await log.update(id, change)).editedSinceApproval;
  expect(await flagAfter({ title: "Proposed edit" })).toBeUndefined();
  expect(await flagAfter({ status: "Approved", decision: "Edited and approved" })).toBeUndefined();
  expect(await flagAfter({ author: "Other", factSheets: ["Shop"] })).toBeUndefined();
  expect(await flagAfter({ decision: "Edited later" })).toBe(true);
  expect(await flagAfter({ author: "Another" })).toBe(true);
  expect(await flagAfter({ status: "Approved" })).toBeUndefined();
  expect(await flagAfter({ title: "Retitled" })).toBe(true);
  expect(await flagAfter({ status: "Proposed" })).toBeUndefined();
});

test("of 20 writers with the same ifLastEdited, one wins", async () => {
  const { id, lastEdited } = await log.create();
  const results = await Promise.allSettled(
    Array.from({ length: 20 }, (_, n) => log.update(id, { title: `Writer ${n}`, ifLastEdited: lastEdited })),
  );
  expect(results.filter(({ value }) => value).map(({ value }) => value)).toEqual([await log.get(id)]);
  expect(results.filter(({ reason }) => /has changed/.test(reason))).toHaveLength(19);
  expect(await historyOf(id)).toHaveLength(2);
});

test("going back to a revision is a new revision, with its effect on other entries", async () => {
  const [old, doomed] = [await log.create({ status: "Approved" }), await log.create()];
  const first = await log.create({ decision: "First\r\ntext", factSheets: ["Shop"], amends: [doomed.id] });
  await log.update(first.id, { decision: "Second", status: "Approved", supersedes: [old.id], amends: [] });
  await log.update(first.id, { decision: "Third", title: "Renamed", factSheets: [] });
  await log.delete(doomed.id);

  await revert(first.id, { revision: 2 });
  expect(await log.get(first.id)).toMatchObject({ decision: "Second", title: first.title, status: "Approved" });
  await revert(first.id, { revision: 1 });
  expect(await log.get(first.id)).toEqual({ ...first, amends: undefined, lastEdited: expect.any(String) });
  expect((await log.get(old.id)).standing).toBe("Current");
  expect((await historyOf(first.id))[0]).toMatchObject({ revision: 5, reason: "Back to revision 1" });
  await expect(revert(first.id, { revision: 9 })).rejects.toThrow(/revisions 1 to 5, not 9/);
});

test("going back restores whether the text was the approved one", async () => {
  const { id } = await log.create({ status: "Approved" });
  await log.update(id, { decision: "Never approved" });
  await log.update(id, { status: "Proposed" });
  await revert(id, { revision: 2 });
  expect(await log.get(id)).toMatchObject({ status: "Approved", editedSinceApproval: true });
  await revert(id, { revision: 1 });
  expect(await log.get(id)).not.toHaveProperty("editedSinceApproval");
});

test("a relatesTo is a change at both ends, so a stale write cannot drop it", async () => {
  const { id, lastEdited } = await log.create();
  const other = await log.create({ relatesTo: [id] });
  await expect(log.update(id, { relatesTo: [], ifLastEdited: lastEdited })).rejects.toThrow(/has changed/);
  expect((await historyOf(id))[0].changes).toEqual([{ field: "relatesTo", from: [], to: [other.ref] }]);
});
