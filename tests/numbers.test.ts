import { expect, test } from "vitest";
import { stdioDoor } from "./harness/doors.ts";
import { startLog } from "./harness/stack.ts";

const log = await startLog();

test("a plain entry gains only a number, a ref and a standing", async () => {
  expect(Object.entries(await log.create()).slice(8)).toEqual([
    ["number", 1],
    ["ref", "ADR-1"],
    ["standing", "Current"],
  ]);
});

test("each project counts for itself, in any case, and never hands out a number twice", async () => {
  const first = await log.create({ project: " Payments " });
  await log.delete((await log.create({ project: "payments" })).id);
  expect(first).toMatchObject({ project: "Payments", ref: "Payments/ADR-1" });
  expect((await log.create({ project: "PAYMENTS" })).ref).toBe("Payments/ADR-3");
  expect((await log.list({ project: "payMENTS" })).map(({ number }) => number)).toEqual([3, 1]);
  expect(await log.search({ project: "pay" })).toEqual([]);
});

test("parallel creates never share a number", async () => {
  const doors = [log, await stdioDoor(log.env)];
  const made = await Promise.all(Array.from({ length: 30 }, (_, n) => doors[n % 2].create({ project: "race" })));
  expect(made.map(({ number }) => number).sort((a, b) => a - b)).toEqual(made.map((_, n) => n + 1));
});

test("moving an entry gives it the next number there; a blank or the same project is no move", async () => {
  await log.create({ project: "to" });
  const entry = await log.create({ project: "from" });
  expect(await log.update(entry.id, { project: " " })).toEqual(entry);
  expect(await log.update(entry.id, { project: "FROM" })).toEqual(entry);
  expect((await log.update(entry.id, { project: "to" })).ref).toBe("to/ADR-2");
  expect((await log.update(entry.id, { project: "from" })).ref).toBe("from/ADR-2");
});

test("a ref works as an id, but not to delete", async () => {
  const entry = await log.create({ project: "refs" });
  expect(await log.get("REFS/adr-001")).toEqual(entry);
  await expect(log.delete(entry.ref)).rejects.toThrow(`has the id ${entry.id}`);
  expect(await log.get(entry.id)).toEqual(entry);
});

test("an unknown ref lists the near ones", async () => {
  await log.create({ project: "near", title: "Close by" });
  await expect(log.get("near/ADR-900")).rejects.toThrow('not found. The nearest are near/ADR-1 "Close by".');
  await expect(log.get("ADR-30")).rejects.toThrow(/not found. The nearest are race\/ADR-30/);
});

test("projects are listed with their counts", async () => {
  await log.create({ project: "Counted", status: "Approved" });
  await log.create({ project: "counted" });
  await log.create({ project: "counted", standing: "Rejected" });
  const { projects } = await log.gql("{ projects { name total inForce proposed } }");
  expect(projects[0]).toEqual({ name: "Counted", total: 3, inForce: 1, proposed: 1 });
});
