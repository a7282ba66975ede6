import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { DOORS, draft } from "./harness/doors.ts";
import { startStack } from "./harness/stack.ts";

const stack = await startStack();
const FIELDS = ["id", "created", "lastEdited", "author", "title", "decision", "factSheets", "status"];

describe.each(Object.keys(DOORS))("%s", (name) => {
  let log;
  beforeAll(async () => {
    log = await DOORS[name](stack.env);
  });
  beforeEach(stack.clear);

  test("an empty log lists and searches as an empty array", async () => {
    expect(await log.call("adl_list", {})).toMatchObject({ content: [{ type: "text", text: "[]" }] });
    expect(await log.search({ title: "x" })).toEqual([]);
  });

  test("create returns the given fields, a UUID v4 and the current time, and get returns the same", async () => {
    const fields = draft({ factSheets: ["Order Service", "Inventory Service", "Notification Service"] });
    const before = new Date().toISOString();
    const entry = await log.create(fields);

    expect(entry).toMatchObject(fields);
    expect(Object.keys(entry).slice(0, 8)).toEqual(FIELDS);
    expect(entry.id).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
    expect(new Date(entry.created).toISOString()).toBe(entry.created);
    expect(entry.created >= before && entry.created <= new Date().toISOString()).toBe(true);
    expect(entry.lastEdited).toBe(entry.created);
    expect(await log.get(entry.id)).toEqual(entry);
    expect(await log.list()).toEqual([entry]);
  });

  test("a result is one text block and nothing structured", async () => {
    const result = await log.call("adl_create", draft());
    expect(result.content).toEqual([{ type: "text", text: expect.any(String) }]);
    expect(result.structuredContent).toBeUndefined();
    expect(result.isError).toBeFalsy();
  });

  test("names are trimmed and deduplicated, and the text is kept exactly", async () => {
    const decision = " \uFEFF# Größe\r\n\r\n\t'; drop table entries; -- <b>😀</b>\u2028e\u0301\\ \n\n";
    const entry = await log.create({
      author: " A ",
      title: "\tT\n",
      decision,
      factSheets: [" b ", "", "Straße", "B", "STRASSE"],
    });
    expect(await log.get(entry.id)).toMatchObject({ author: "A", title: "T", decision, factSheets: ["b", "Straße"] });
  });

  test.each([
    ["author", "Data team"],
    ["title", "Use NATS"],
    ["decision", "Orders go to NATS."],
    ["factSheets", ["Billing"]],
    ["factSheets", []],
    ["status", "Approved"],
  ])("an update of %s changes only that and lastEdited", async (field, value) => {
    const entry = await log.create({ factSheets: ["Shop", "Warehouse"] });
    const updated = await log.update(entry.id, { [field]: value });
    expect(updated).toEqual({ ...entry, [field]: value, lastEdited: updated.lastEdited });
    expect(updated.lastEdited > entry.lastEdited).toBe(true);
    expect(await log.get(entry.id)).toEqual(updated);
  });

  test("an update that changes nothing leaves lastEdited", async () => {
    const entry = await log.create();
    expect(await log.update(entry.id, { title: ` ${entry.title}`, author: null })).toEqual(entry);
    expect(await log.update(entry.id, {})).toEqual(entry);
  });

  test("delete confirms with the id and removes only that entry", async () => {
    const [gone, kept] = [await log.create(), await log.create()];
    expect(await log.delete(gone.id)).toContain(gone.id);
    expect(await log.search({ title: "kafka" })).toEqual([kept]);
    await expect(log.delete(gone.id)).rejects.toThrow(/^Error: .*not found/);
  });

  test.each(["adl_get", "adl_update", "adl_delete"])("%s says when an entry is not found", async (tool) => {
    expect(await log.call(tool, { id: "abc123-def456-ghi789" })).toMatchObject({
      content: [{ type: "text", text: expect.stringMatching(/^Error: .*abc123-def456-ghi789.*not found/) }],
      isError: true,
    });
  });

  test("search combines case-insensitive substrings and an exact status, newest first", async () => {
    await log.create({ title: "One", author: "Jane", factSheets: ["Shop", "LEANIX"], decision: "Microservices." });
    await log.create({ title: "Two", author: "Mary-Jane", factSheets: ["Cleaner"], status: "Approved" });
    await log.create({ title: "Three", factSheets: ["Learning lab"], decision: "A microservice each." });
    await log.create({ title: "Four", factSheets: ["Sale", "Audit"] });

    expect(await log.titles({ factSheets: "LEA" })).toEqual(["Three", "Two", "One"]);
    expect(await log.titles({ author: "Jane", status: "Proposed" })).toEqual(["One"]);
    expect(await log.titles({ decision: "microservice" })).toEqual(["Three", "One"]);
    expect(await log.titles({ title: "O", status: "Approved" })).toEqual(["Two"]);
    expect(await log.titles({ title: "One", author: "Mary" })).toEqual([]);
    expect(await log.titles({})).toEqual(["Four", "Three", "Two", "One"]);
    expect(await log.titles({ title: "", author: " ", decision: null, status: "" })).toEqual([
      "Four",
      "Three",
      "Two",
      "One",
    ]);
  });

  test("a decision is superseded, edited by section and read with its history, all by ref", async () => {
    const fields = { project: `Life on ${name.replace("/", "")}`, status: "Approved", factSheets: ["Shop"] };
    const old = await log.create(fields);
    const next = await log.create({ ...fields, supersedes: [old.ref] });
    await log.update(next.ref, { sections: [{ heading: "Why", text: "Speed." }], ifLastEdited: next.lastEdited });

    expect(await log.refs({ governs: "shop" })).toEqual([next.ref]);
    expect((await log.get(next.ref, { section: "why" })).section).toEqual({ heading: "Why", text: "Speed." });
    expect(await log.get(old.ref, { history: true })).toMatchObject({ standing: "Superseded", history: { length: 2 } });
  });

  test("an array or a number may arrive as JSON in a string", async () => {
    await log.create();
    expect((await log.create({ title: "42", factSheets: '["Shop"]' })).factSheets).toEqual(["Shop"]);
    expect(await log.titles({ limit: "1" })).toEqual(["42"]);
  });
});
