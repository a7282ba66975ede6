import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decodeText } from "../../cli/formats/decode.ts";
import type { Row } from "../../cli/formats/draft.ts";
import { readTable } from "../../cli/formats/table/read.ts";
import { type CsvEntry, csvHeader, csvRow } from "../../cli/formats/table/write.ts";
import { Failure } from "../../common/failure.ts";
import { workbook } from "../harness/xlsx.ts";

const ID = "0b8f6a52-3c1d-4e7a-9f20-5d6c7b8a9e01";

const read = (text: string, map = {}) => readTable(Buffer.from(text), "csv", map);
const drafts = (rows: Row[]) => rows.flatMap((row) => ("draft" in row ? row.draft : []));

describe("decodeText", () => {
  const text = "Café “€” 1\n";
  test.each([
    ["UTF-8", Buffer.from(text)],
    ["UTF-8 with a BOM", Buffer.from(`\uFEFF${text}`)],
    ["UTF-16 LE", Buffer.from(text, "utf16le")],
    ["UTF-16 LE with a BOM", Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["UTF-16 BE", Buffer.from(text, "utf16le").swap16()],
    ["UTF-16 BE with a BOM", Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
    ["Windows-1252", Buffer.from("Caf\xe9 \x93\x80\x94 1\n", "latin1")],
  ])("reads %s", (_, bytes) => expect(decodeText(bytes)).toBe(text));

  test("refuses binary data", () => expect(() => decodeText(workbook({}))).toThrow("binary data"));
});

describe("a CSV table", () => {
  test.each([
    [
      "Key,Title,Description,Component\nADR-7,Use Kafka,Why,Billing",
      { number: 7, decision: "Why", factSheets: ["Billing"] },
    ],
    ["Title,Details,Decision\nUse Kafka,Why,What", { decision: "What\n\n## Details\n\nWhy" }],
    ["Key,ID,Title\nOPS-90,7,Use Kafka", { number: 7 }],
  ])("takes a vague header only where no other names the field: %j", async (text, wanted) => {
    expect(drafts(await read(text))).toMatchObject([wanted]);
  });

  test.each([
    ["commas", 'Title,Status,Decision\nUse Kafka,Accepted,"One, two"'],
    ["semicolons", "Title;Status;Decision\r\nUse Kafka;Accepted;One, two\r\n"],
    ["tabs and an empty column", "Title\t\tStatus\tDecision\rUse Kafka\t\tAccepted\tOne, two"],
    ["bars", "Title | Status | Decision\nUse Kafka | Accepted | One, two"],
    ["a sep= line", "sep=^\nTitle^Status^Decision\nUse Kafka^Accepted^One, two"],
    ["spaces after commas", 'Title, Status, Decision\nUse Kafka, Accepted, "One, two"'],
    ["title rows", "Log, 2024, final\nAuthor;Ann\n\n;DECISION;status;Title\n;;;\n;One, two;Accepted;Use Kafka"],
    ["German headers", "Titel;Status;Entscheidung\nUse Kafka;Angenommen;One, two"],
    [
      "repeated headers and a total",
      "Title;Status;Decision\nUse Kafka;Accepted;One, two\nTitle;Status;Decision\nTotal;1",
    ],
  ])("is read with %s", async (_, text) => {
    expect(drafts(await read(text))).toEqual([
      { title: "Use Kafka", state: "accepted", decision: "One, two", references: [], warnings: [] },
    ]);
  });

  test.each([
    ["ID", "007", { number: 7 }],
    ["ID", ID, { id: ID }],
    ["Number", "7.0", { number: 7 }],
    ["Number", "1.007E+03", { number: 1007 }],
    ["Supersedes", '"1,007; ７"', { references: [{ number: 1007 }, { number: 7 }] }],
    ["Number", "ADR-7", { number: 7 }],
    ["Number", "7b", { number: undefined, warnings: [expect.stringContaining('"7b"')] }],
    ["Date", "45356", { date: "2024-03-05" }],
    ["Date (UTC)", "2024-03-05T23:00:00Z", { date: "2024-03-05" }],
    ["Date", "soon", { date: undefined, warnings: [expect.stringContaining('"soon"')] }],
    ["Fact Sheets", "CRM; Billing;", { factSheets: ["CRM", "Billing"] }],
    ["Author,Deciders", "Ann,Bo; Ann", { author: "Ann, Bo" }],
    ["Author", "n/a", { author: undefined }],
    ["Status", "Purple", { state: "unknown", warnings: [expect.stringContaining('"Purple"')] }],
    ["Status", "Superseded by ADR-9", { state: "superseded", references: [{ kind: "supersededBy", number: 9 }] }],
    ["Status,Standing", "Proposed,Deprecated", { state: "deprecated", approved: false }],
    ["Status,Standing", "Proposed,Current", { state: "proposed" }],
    ["Supersedes", '"3.0; ADR-4, ADR-5"', { references: [{ number: 3 }, { number: 4 }, { number: 5 }] }],
    ["Risks,Cost", 'A 5" disk,', { decision: 'Text\n\n## Risks\n\nA 5" disk' }],
  ])("reads %s holding %s", async (headers, cells, draft) => {
    expect(await read(`Title,Decision,${headers}\nUse Kafka,Text,${cells}`)).toMatchObject([{ draft }]);
  });

  test("accounts for every row", async () => {
    expect(await read("Our log\nNumber,Title,Decision\n1,Total cost\n\n2,,Text\n3\n4,A,b,c")).toMatchObject([
      { place: "row 1", skipped: expect.stringContaining("above") },
      {
        place: "row 3",
        original: "Number: 1\nTitle: Total cost",
        draft: { decision: "Total cost", warnings: [expect.stringContaining("no text")] },
      },
      { place: "row 5", failed: expect.stringContaining("no title") },
      { place: "row 6", skipped: expect.stringContaining("no title") },
      { place: "row 7", failed: expect.stringContaining("more cells") },
    ]);
  });

  test.each([
    ["B,25/04/2024", { draft: { date: "2024-04-03" } }],
    ["B,04/25/2024", { draft: { date: "2024-03-04" } }],
    ["B,2024-04-25", { failed: expect.stringMatching(/"03\/04\/2024".*no date in its column.*YYYY-MM-DD/) }],
    ["B,25/04/2024\nC,04/25/2024", { failed: expect.stringContaining("both orders") }],
  ])("judges 03/04/2024 by %j", async (others, expected) => {
    expect((await read(`Title,Date\nA,03/04/2024\n${others}`))[0]).toMatchObject(expected);
  });

  test("follows the map before the headers", async () => {
    const map = { WHAT: "title", where: "fact-sheets", Cost: "ignore", On: "created" };
    expect(await read("Title,What,Where,Cost,On\nDr,Use Kafka,CRM,9,2024-03-05", map)).toMatchObject([
      { draft: { title: "Use Kafka", factSheets: ["CRM"], date: "2024-03-05", decision: "## Title\n\nDr" } },
    ]);
  });

  test.each([
    ["", {}, "is empty"],
    ["Foo;Bar\n1;2", {}, 'The headers are "Foo", "Bar". Name it, as in --map "Foo=title"'],
    ["Title\nA", { Title: "colour" }, 'unknown field "colour"'],
    ["Title\nA", { Who: "author" }, 'column "Who"'],
    ['Title,Decision\r\nA,"é\r\nb"\r\nB,"open\r\nC,c', {}, "line 4 has an unclosed quote"],
    ['Title,Decision\nA,"open\nB,"closed"\n', {}, "line 2 has an unclosed quote"],
  ])("refuses %j with the map %j", async (text, map, message) => {
    await expect(read(text, map)).rejects.toThrow(message);
  });
});

describe("a workbook", () => {
  test("is read sheet by sheet, with its date and number cells", async () => {
    const bytes = workbook({
      Log: [[], [null, "ID", "Title", "Status", "Date"], [null, 7, "R&D", "Accepted", new Date("2024-03-05T23:30Z")]],
      Empty: [],
      People: [
        ["Name", "Phone"],
        ["Ann", 1],
      ],
      Old: [
        ["Decision", "Title", "Date"],
        ["Text", "Use FTP", 45356],
      ],
    });
    expect(await readTable(bytes, "xlsx", {})).toMatchObject([
      { place: "Log, row 3", draft: { number: 7, title: "R&D", state: "accepted", date: "2024-03-05" } },
      { place: "People", skipped: expect.stringContaining("--map") },
      { place: "Old, row 2", draft: { title: "Use FTP", decision: "Text", date: "2024-03-05" } },
    ]);
  });

  test("must be one", async () => {
    await expect(readTable(Buffer.from("Title\nA"), "xlsx", {})).rejects.toThrow("not an XLSX workbook");
  });
});

const pieces = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 20 });
const MARKS = [..."=+-@'\",;|\\/ \taé7😀＝", "Title", "Total", "n/a"];

test("an export reads back exactly, and holds no formula", async () => {
  const name = pieces(...MARKS)
    .map((text) => text.trim())
    .filter(Boolean);
  const fields = fc.record({
    title: name,
    author: name,
    project: fc.option(name),
    factSheets: fc.array(name),
    decision: pieces(...MARKS, "\r", "\n", "\uFEFF").filter((text) => text.trim() !== ""),
  });
  const property = fc.asyncProperty(fields, name, async (given, project) => {
    const kept = { ...given, id: ID, number: 7, checksum: "12e4" };
    const created = "2024-03-05T23:59:58.123Z";
    const links = { supersedes: [`${project}/ADR-1`], amends: [], relatesTo: ["ADR-2"] };
    const entry: CsvEntry = {
      ...kept,
      ...links,
      status: "Approved",
      standing: "Current",
      created,
      lastEdited: created,
    };
    const csv = csvHeader() + csvRow(entry);
    const references = [
      { kind: "supersedes", project, number: 1 },
      { kind: "relatesTo", number: 2 },
    ];
    expect(await read(csv)).toMatchObject([
      { draft: { ...kept, date: created, state: "accepted", references, warnings: [] } },
    ]);
    for (const cell of parse(csv, { bom: true }).flat()) expect(cell).not.toMatch(/^\s*[=+\-@]/);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test("any input is read, or refused with a message", async () => {
  const text = pieces(...MARKS, "\n", "\r", "sep=", "1/2/24", "Title,Date,Status,ID,Amends\n").map((csv) =>
    Buffer.from(csv),
  );
  const sound = workbook({ Log: [["Title"], ["A"]] });
  const damaged = fc.tuple(fc.nat(sound.length - 1), fc.nat(255)).map(([at, byte]) => sound.with(at, byte));
  const property = fc.asyncProperty(fc.oneof(text, fc.uint8Array(), damaged), async (bytes) => {
    for (const format of ["csv", "xlsx"] as const)
      await readTable(bytes, format, {}).catch((error) => expect(error).toBeInstanceOf(Failure));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
