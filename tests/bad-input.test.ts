import { beforeAll, describe, expect, test } from "vitest";
import { DOORS, draft } from "./harness/doors.ts";
import { graphql, startStack } from "./harness/stack.ts";

const stack = await startStack();
const entry = await stack.create();

const BAD_FIELDS = [
  ["a blank author", { author: " " }, /author must not be blank/],
  ["a blank title", { title: "" }, /title must not be blank/],
  ["a blank decision", { decision: "\n\t" }, /decision must not be blank/],
  ["a long author", { author: "a".repeat(1001) }, /author.*at most 1,000/],
  ["a long title", { title: "a".repeat(501) }, /title.*at most 500/],
  ["a long decision", { decision: "a".repeat(500_001) }, /decision.*at most 500,000/],
  ["a long fact sheet name", { factSheets: ["a".repeat(501)] }, /factSheets.*at most 500/],
  ["too many fact sheets", { factSheets: Array.from({ length: 201 }, (_, n) => `s${n}`) }, /factSheets.*at most 200/],
  ["a number among the fact sheets", { factSheets: [7] }, /factSheets\[0\]/],
  ["a NUL", { decision: "a\0b" }, /decision.*NUL/],
  ["half a surrogate pair", { title: "a\ud83d" }, /title.*surrogate/],
  ["a number for a title", { title: 7 }, /title/],
  ["an unknown status", { status: "Accepted" }, /status/],
  ["a status in lower case", { status: "approved" }, /status/],
  ["Superseded as a standing", { standing: "Superseded" }, /standing.*supersedes/],
  ["an approved rejection", { status: "Approved", standing: "Rejected" }, /Rejected needs the status Proposed/],
  ["a slash in a project", { project: "a/b" }, /project must not contain/],
  ["a missing link target", { amends: ["ADR-99"] }, /amends.*ADR-99.*not found/],
  ["a NUL in a reason", { reason: "\0" }, /reason.*NUL/],
  ["an unknown argument", { colour: "red" }, /colour/],
];

const BAD_CALLS = [
  ...BAD_FIELDS.map(([what, fields, error]) => ["adl_create", what, draft(fields), error]),
  ...BAD_FIELDS.map(([what, fields, error]) => ["adl_update", what, { id: entry.id, author: "New", ...fields }, error]),
  ...Object.keys(draft()).map((field) => ["adl_create", `no ${field}`, draft({ [field]: undefined }), RegExp(field)]),
  ["adl_search", "a long term", { title: "a".repeat(1001) }, /title.*at most 1,000/],
  ["adl_search", "a NUL in a term", { decision: "a\0" }, /decision.*NUL/],
  ["adl_search", "an unknown filter", { colour: "red" }, /colour/],
  ["adl_search", "an unknown status", { status: "Done" }, /status/],
  ["adl_search", "a limit of 0", { limit: 0 }, /from 1 to 1,000/],
  ["adl_search", "a limit of 1001", { limit: 1001 }, /from 1 to 1,000/],
  ["adl_search", "a fraction for a limit", { limit: 1.5 }, /limit.*whole number|first/],
  ["adl_search", "a day that does not exist", { editedSince: "2026-02-30" }, /editedSince must be a date/],
  ["adl_search", "words for a date", { editedSince: "last week" }, /editedSince must be a date/],
  ["adl_search", "a cursor for a query", { query: "kafka", cursor: "x" }, /query has no cursor/],
  ["adl_search", "a made-up cursor", { cursor: "nonsense" }, /cursor is not valid/],
];

const AS_GRAPHQL = {
  adl_create: (input) => ["mutation ($input: CreateEntryInput!) { createEntry(input: $input) { id } }", { input }],
  adl_update: ({ id, ...input }) => [
    "mutation ($id: ID!, $input: UpdateEntryInput!) { updateEntry(id: $id, input: $input) { id } }",
    { id, input },
  ],
  adl_search: ({ limit, cursor, ...filter }) => [
    "query ($filter: EntryFilter, $first: Int, $after: String) { entries(filter: $filter, first: $first, after: $after) { totalCount } }",
    { filter, first: limit, after: cursor },
  ],
};

describe.each(Object.keys(DOORS))("%s", (name) => {
  let log;
  beforeAll(async () => {
    log = await DOORS[name](stack.env);
  });

  test.each(BAD_CALLS)("%s refuses %s", async (tool, _what, args, error) => {
    const { isError, content } = await log.call(tool, args);
    expect(isError).toBe(true);
    expect(content[0].text).toMatch(/^Error: .{10,400}$/);
    expect(content[0].text).toMatch(error);
    expect(await stack.list()).toEqual([entry]);
  });

  test("a request over 4 MiB is refused", async () => {
    await expect(log.create({ decision: "a".repeat(4_200_000) })).rejects.toThrow(/4 MiB/);
    expect(await log.list()).toEqual([entry]);
  });
});

test.each(BAD_CALLS)("GraphQL, in place of %s, refuses %s", async (tool, _what, args, error) => {
  const { errors } = await graphql(stack.env, ...AS_GRAPHQL[tool](args));
  expect(errors[0].message).toMatch(error);
  expect(errors[0].extensions).toEqual({ code: "BAD_USER_INPUT" });
  expect(await stack.list()).toEqual([entry]);
});

test("a missing id is named", async () => {
  await expect(stack.get(undefined)).rejects.toThrow("Error: id is required.");
});

test("values right at the limits are stored, with characters counted as code points", async () => {
  const fields = {
    author: "a".repeat(1000),
    title: "😀".repeat(500),
    decision: "😀".repeat(500_000),
    factSheets: Array.from({ length: 200 }, (_, n) => String(n).padEnd(500, "x")),
  };
  const { id } = await stack.create(fields);
  expect(await stack.get(id)).toMatchObject(fields);
  await stack.delete(id);
});
