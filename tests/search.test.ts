import fc from "fast-check";
import { beforeEach, expect, test } from "vitest";
import { startLog } from "./harness/stack.ts";

const log = await startLog();
beforeEach(log.clear);

test.each([
  ["MÜLLER", "Müller", true],
  ["STRASSE", "Straße", true],
  ["straẞe", "STRASSE", true],
  ["ΟΔΟΣ", "οδοσήμανση", true],
  ["привет", "ПРИВЕТ", true],
  ["istanbul", "İstanbul", true],
  ["e\u0301t", "été", true],
  ["数据", "数据库", true],
  ["😀", "a😀b", true],
  ['"a" OR b*', 'x "a" or b* y', true],
  ["Muller", "Müller", false],
  ["cafe", "cafe\u0301", false],
  ["a%c", "abc", false],
  ["a_c", "abc", false],
  ["ab*", "abc", false],
  ["a\\b", "ab", false],
  [" api ", "rapid", false],
  ["abcd", "abc bcd", false],
])("%j in %j matches: %s", async (term, text, matches) => {
  await log.create({ author: text, title: text, decision: text, factSheets: [text] });
  for (const field of ["author", "title", "decision", "factSheets"]) {
    expect(await log.search({ [field]: term })).toHaveLength(matches ? 1 : 0);
  }
});

test("a term must lie within its own field, and within one fact sheet name", async () => {
  await log.create({ title: "Alpha", factSheets: ["Order", "Service"] });
  for (const factSheets of ["alpha", "order service", "orderservice", 'order","service', "order\nservice"]) {
    expect(await log.search({ factSheets })).toEqual([]);
  }
});

// Each spelling with its case-free form, written out so that the model shares no code with the server.
const PLAIN = {
  B: "b",
  E: "e",
  a: "a",
  A: "a",
  b: "b",
  s: "s",
  S: "s",
  ß: "ss",
  é: "é",
  É: "é",
  "e\u0301": "é",
  e: "e",
  Σ: "σ",
  ς: "σ",
};
const pieces = fc.constantFrom(...Object.keys(PLAIN), ..." %_*\\\"'😀");
const plain = (text) => text.replace(/e\u0301|./gu, (piece) => PLAIN[piece] ?? piece);
const text = fc.string({ unit: pieces, minLength: 1, maxLength: 10 }).filter((value) => value.trim() !== "");
const status = fc.constantFrom("Proposed", "Approved");
const fields = { author: text, title: text, decision: text, factSheets: fc.array(text, { maxLength: 3 }), status };
const some = (model) => fc.record(model, { requiredKeys: [] });

const step = fc.record({
  action: fc.constantFrom("create", "create", "update", "delete"),
  whole: fc.record(fields),
  part: some(fields),
  pick: fc.nat(),
  field: fc.constantFrom("author", "title", "decision", "factSheets"),
  from: fc.nat(4),
  length: fc.integer({ min: 1, max: 6 }),
  others: some({ title: pieces, status }),
});

const meets = (entry, filter) =>
  Object.entries(filter).every(([field, term]) =>
    field === "status"
      ? entry.status === term
      : term.trim() === "" || [entry[field]].flat().some((value) => plain(value).includes(plain(term))),
  );

test("search agrees with a plain reading of the rules, across creates, updates and deletes", async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 15, maxLength: 30 }), async (steps) => {
    await log.clear();
    const entries = [];
    // Terms are cut from anything ever stored, so that stale index rows would show.
    const everStored = [];
    for (const { action, whole, part, pick, field, from, length, others } of steps) {
      const at = pick % entries.length;
      if (action === "create" || entries.length === 0) entries.unshift(await log.create(whole));
      else if (action === "update") entries[at] = await log.update(entries[at].id, part);
      else await log.delete(entries.splice(at, 1)[0].id);
      everStored.push(...entries);

      const source = [everStored[pick % everStored.length][field]].flat().join("");
      const filter = { ...others, [field]: [...source.normalize().toUpperCase()].slice(from, from + length).join("") };
      expect(await log.search(filter)).toEqual(entries.filter((entry) => meets(entry, filter)));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test("pages and totals agree with that reading also where a term has many candidates", async () => {
  const unit = fc.constantFrom(..."aaaBBÉß -");
  const texts = fc.sample(fc.string({ unit, minLength: 40, maxLength: 80 }), { seed: 1, numRuns: 150 });
  const entries = [];
  for (const [n, decision] of texts.entries())
    entries.unshift(await log.create({ decision: `${decision}.`, project: n % 3 ? "P" : null }));
  // Its old words must leave every index.
  entries[0] = await log.update(entries[0].id, { decision: "Other." });

  const term = fc.string({ unit, minLength: 1, maxLength: 5 });
  const property = fc.asyncProperty(term, fc.option(fc.constant("P")), async (decision, project) => {
    const matches = entries.filter((entry) => meets(entry, { decision }) && (!project || entry.project));
    const { value, total = value.length } = await log.blocks("adl_search", { decision, project, limit: 5 });
    expect([total, value]).toEqual([matches.length, matches.slice(0, 5)]);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
