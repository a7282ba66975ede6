import { beforeEach, expect, test } from "vitest";
import { draft } from "./harness/doors.ts";
import { startLog } from "./harness/stack.ts";

const log = await startLog();
beforeEach(log.clear);

const approved = (title, fields = {}) => log.create({ title, status: "Approved", ...fields });
const notesOf = async (args) => (await log.blocks("adl_search", args)).notes;

test("governs gives the entries in force with exactly that fact sheet, and notes what else may apply", async () => {
  const factSheets = ["Order Service"];
  await approved("In force", { factSheets, decision: "About the Order Service." });
  await approved("Dropped", { factSheets, standing: "Deprecated" });
  await approved("Another system", { factSheets: ["Purchase Order Service"] });
  await approved("Untagged", { decision: "The order service must retry." });
  await log.create({ factSheets });
  await log.create({ factSheets });
  await log.create({ factSheets, standing: "Rejected" });

  expect(await log.titles({ governs: " ORDER service " })).toEqual(["In force"]);
  expect(await notesOf({ governs: "Order Service" })).toEqual([
    expect.stringMatching(/^2 open proposals/),
    expect.stringMatching(/^1 entry in force mentions/),
  ]);
  expect(await log.titles({ governs: "Order Service", status: "Proposed" })).toEqual([]);
});

test("an empty answer from governs says why", async () => {
  await approved("Dropped", { factSheets: ["Order Service", "Billing"], standing: "Deprecated" });
  expect(await notesOf({ governs: "Billing" })).toEqual([
    expect.stringMatching(/No entry in force.*1 entry .* no longer Current/),
  ]);
  await approved("Rapid capital", { project: "payments", decision: "Soon." });
  expect(await notesOf({ governs: "API" })).toEqual(['No entry carries the fact sheet "API".']);
  expect(await notesOf({ governs: "Billing", project: "paymnts" })).toEqual([
    expect.stringMatching(/no project "paymnts".*"payments"/),
  ]);
  expect(await notesOf({ governs: "Orders" })).toEqual([expect.stringMatching(/nearest names are "Order Service"\.$/)]);
});

test("a search by status counts the matches that are no longer Current", async () => {
  await approved("Holds");
  expect(await notesOf({ status: "Approved" })).toBeUndefined();
  await approved("Dropped", { standing: "Deprecated" });
  expect(await notesOf({ status: "Approved" })).toEqual([expect.stringMatching(/^1 match is no longer Current/)]);
  expect(await log.blocks("adl_search", { status: "Approved", standing: "Current" })).toEqual({
    value: [expect.objectContaining({ title: "Holds" })],
  });
});

test("editedSince takes a date or a timestamp, and includes its bound", async () => {
  const [old] = [await approved("Edited"), await approved("Untouched")];
  await log.update(old.id, { author: "One" });
  const { lastEdited } = await log.update(old.id, { author: "Two" });
  const inBerlin = `${new Date(Date.parse(lastEdited) + 3_600_000).toISOString().slice(0, -1)}+01:00`;
  expect(await log.titles({ editedSince: lastEdited })).toEqual(["Edited"]);
  expect(await log.titles({ editedSince: inBerlin })).toEqual(["Edited"]);
  expect(await log.titles({ editedSince: old.created.slice(0, 10) })).toHaveLength(2);
  expect(await log.titles({ editedSince: "2999-01-01" })).toEqual([]);
});

test.each([
  ["Why are we caching the prices?", "Cache prices"],
  ["retried webhook", "Delivery"],
  ["warehouse", "Delivery"],
  ["authorisation behaviour", "Authorize behaviors"],
  ["donnees", "Base de données"],
  ["message store", "Use ChatMessageStore"],
  ["数据库", "选择数据库方案"],
  ["C#", "Write it in C#"],
  ['NOT "cache* (prices:) OR ^', "Cache prices"],
])("the query %j puts %j first", async (query, title) => {
  await approved("Cache prices", { decision: "A price is kept for a minute." });
  await approved("Delivery", {
    decision: "Webhooks are retrying with backoff; why we are here.",
    factSheets: ["Warehouse"],
  });
  for (const other of [
    "Authorize behaviors",
    "Base de données",
    "Use ChatMessageStore",
    "选择数据库方案",
    "Write it in C#",
    "Write it in C",
  ])
    await approved(other);
  expect((await log.titles({ query }))[0]).toBe(title);
});

test("a query gives ten summaries with the match in the excerpt, no cursor, and obeys other filters", async () => {
  const decision = `${"filler ".repeat(100)}We shard the ledger by tenant. ${"filler ".repeat(100)}`;
  for (let n = 0; n < 12; n++) await approved(`Entry ${n}`, { decision });
  const result = await log.blocks("adl_search", { query: "sharding ledgers" });
  expect(result).toEqual({
    value: Array(10).fill(expect.objectContaining({ excerpt: expect.stringContaining("shard the ledger") })),
  });
  expect(await log.search({ query: "shard", title: "entry 3", view: "full" })).toMatchObject([{ decision }]);
  expect(await log.search({ query: "shard", limit: 500 })).toHaveLength(12);
  expect(await log.search({ query: "***" })).toEqual([]);
});

test("a query follows updates and deletes", async () => {
  const { id } = await approved("Use Kafka");
  await log.update(id, { title: "Use NATS", decision: "Lighter." });
  expect([await log.titles({ query: "kafka" }), await log.titles({ query: "nats" })]).toEqual([[], ["Use NATS"]]);
  await log.delete(id);
  expect(await log.search({ query: "nats" })).toEqual([]);
});

test.each([
  ["Order Services", true],
  ["order-service", true],
  ["OrderService", true],
  ["Odrer Service", true],
  ["Order Svc", true],
  ["ORDER SERVICE", false],
  ["User Service", false],
  ["Plant 2", false],
])("writing the fact sheet %j names a close one: %s", async (name, close) => {
  await approved("First", { factSheets: ["Order Service", "Plant 1"] });
  const { value, notes } = await log.blocks("adl_create", draft({ factSheets: [name] }));
  expect(value.factSheets).toEqual([name]);
  expect(notes).toEqual(close ? [expect.stringContaining('existing "Order Service"')] : undefined);
});

test("renaming a fact sheet merges it into another, with a revision in each entry", async () => {
  const both = await approved("Both", { factSheets: ["orders", "Shop", "Order Service"] });
  await log.create({ factSheets: ["Orders"] });
  const rename = () => log.gql('mutation { renameFactSheet(input: {from: "ORDERS", to: "Order Service"}) }');

  expect(await rename()).toEqual({ renameFactSheet: 2 });
  expect(await log.get(both.id, { history: true })).toMatchObject({
    factSheets: ["Order Service", "Shop"],
    history: [{ reason: expect.stringContaining("renamed") }, {}],
  });
  expect((await log.gql("{ factSheets { name total inForce proposed } }")).factSheets).toEqual([
    { name: "Order Service", total: 2, inForce: 1, proposed: 1 },
    { name: "Shop", total: 1, inForce: 1, proposed: 0 },
  ]);
  await expect(rename()).rejects.toThrow(/^NOT_FOUND/);
});

test("a fact sheet has the same spelling in the list and in a note", async () => {
  for (const name of ["ledger hub", "Ledger Hub"]) await log.create({ factSheets: [name] });
  expect((await log.gql("{ factSheets { name } }")).factSheets).toContainEqual({ name: "ledger hub" });
  expect((await log.blocks("adl_search", { governs: "Ledger Hob" })).notes[0]).toContain('are "ledger hub"');
});
