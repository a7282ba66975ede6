import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { draft } from "./harness/doors.ts";
import { startLog } from "./harness/stack.ts";

const log = await startLog();
const approved = (fields = {}) => log.create({ status: "Approved", ...fields });
const standingOf = async ({ id }) => (await log.get(id)).standing;
const link = ({ id, ref, title }) => ({ id, ref, title });

test("the worked example of the docs happens as it is told", async () => {
  const results = [];
  for (const [, json] of readFileSync("docs/DECISIONS.md", "utf8").matchAll(/```json\n(.*?)```/gs)) {
    const call = JSON.parse(json);
    results.push(await log.blocks(call.name, call.arguments));
  }
  expect(results).toMatchObject([
    { value: { ref: "ADR-1" } },
    { value: { ref: "ADR-2" } },
    { value: [{ ref: "ADR-1" }], notes: [expect.stringContaining("1 open proposal")] },
    { notes: [expect.stringMatching(/ADR-1 .* is now Superseded/)] },
    { value: { supersededBy: [{ ref: "ADR-2" }], history: [{ reason: expect.stringContaining("too slow") }, {}] } },
  ]);
});

test("superseding keeps the old entry's status and text, and adds a revision there", async () => {
  const old = await approved({ decision: "The old text." });
  const { value: next, notes } = await log.blocks(
    "adl_create",
    draft({ status: "Approved", supersedes: [old.id], editor: "Board" }),
  );
  const { history, ...after } = await log.get(old.id, { history: true });

  expect(next.supersedes).toEqual([link(old)]);
  expect(after).toEqual({ ...old, standing: "Superseded", supersededBy: [link(next)], lastEdited: history[0].at });
  expect(history[0]).toMatchObject({
    revision: 2,
    editor: "Board",
    changes: [{ field: "standing", from: "Current", to: "Superseded" }],
  });
  expect(notes).toEqual([expect.stringContaining(old.ref)]);
});

test("a proposal supersedes nothing until it is approved", async () => {
  const old = await approved();
  const next = await log.create({ supersedes: [old.id] });
  expect(await log.get(old.id)).toEqual(old);
  await log.update(next.id, { status: "Approved" });
  expect(await standingOf(old)).toBe("Superseded");
});

test.each([{ status: "Proposed" }, { supersedes: [] }])(
  "%j on the last successor brings the entry back",
  async (change) => {
    const old = await approved();
    const [one, two] = [await approved({ supersedes: [old.id] }), await approved({ supersedes: [old.id] })];
    await log.update(one.id, change);
    expect(await standingOf(old)).toBe("Superseded");
    expect((await log.blocks("adl_update", { id: two.id, ...change })).notes).toEqual([
      expect.stringContaining("is now Current"),
    ]);
    expect(await standingOf(old)).toBe("Current");
  },
);

test("deleting the only successor leaves the entry Deprecated, and says so", async () => {
  const old = await approved();
  const next = await approved({ supersedes: [old.id] });
  expect((await log.blocks("adl_delete", { id: next.id })).notes).toEqual([
    expect.stringContaining("is now Deprecated"),
  ]);
  expect(await log.get(old.id)).toEqual({ ...old, standing: "Deprecated", lastEdited: expect.any(String) });
  await expect.poll(() => log.server.stderr).toContain(next.id);
});

test("setting Current while a successor stands names it", async () => {
  const old = await approved();
  const next = await approved({ supersedes: [old.id] });
  await expect(log.update(old.id, { standing: "Current" })).rejects.toThrow(`while ${next.ref} `);
});

test("a rejected proposal is approved only together with a new standing", async () => {
  const { id } = await log.create({ standing: "Rejected" });
  await expect(log.update(id, { status: "Approved" })).rejects.toThrow(/Approved and Rejected/);
  expect(await log.update(id, { status: "Approved", standing: "Current" })).toMatchObject({ standing: "Current" });
});

test("amends and relatesTo show on both ends, and either end can replace relatesTo", async () => {
  const [a, b] = [await approved(), await approved()];
  const c = await log.create({ amends: [a.id, a.ref], relatesTo: [b.id] });
  expect(await log.get(a.id)).toEqual({ ...a, amendedBy: [link(c)] });
  expect((await log.get(b.id)).relatesTo).toEqual([link(c)]);
  await log.update(b.id, { relatesTo: [a.id] });
  expect(await log.get(c.id)).not.toHaveProperty("relatesTo");
});

test("a self-link, a cycle or a missing target is named, and none of the write happens", async () => {
  const [bystander, a] = [await approved(), await approved()];
  const b = await log.create({ supersedes: [a.id] });
  const c = await log.create({ supersedes: [b.id] });
  const before = await log.list();

  const attempt = (target) => log.update(a.id, { title: "Half done", supersedes: [bystander.id, target] });
  await expect(attempt(a.id)).rejects.toThrow(RegExp(`${a.ref} .* itself`));
  await expect(attempt(c.id)).rejects.toThrow(RegExp(`cycle: ${c.ref} `));
  await expect(attempt("ADR-999")).rejects.toThrow(/ADR-999.*not found/);
  await expect(approved({ supersedes: [bystander.id, "ADR-999"] })).rejects.toThrow(/ADR-999/);
  expect(await log.list()).toEqual(before);
  expect((await log.create()).number).toBe(c.number + 1);
});

test("GraphQL gives links as whole entries, fresh after each mutation", async () => {
  const old = await approved({ decision: "Linked text." });
  const { id } = await log.create();
  const update = (links) =>
    `updateEntry(id: "${id}", input: {amends: ${JSON.stringify(links)}}) { amends { decision } }`;
  expect(await log.gql(`mutation { a: ${update([old.id])} b: ${update([])} }`)).toEqual({
    a: { amends: [{ decision: "Linked text." }] },
    b: { amends: [] },
  });
});
