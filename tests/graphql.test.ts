import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { buildClientSchema, getIntrospectionQuery, parse, print, printSchema, visit } from "graphql";
import { serverAudits } from "graphql-http";
import { beforeEach, expect, test } from "vitest";
import { draft } from "./harness/doors.ts";
import { graphqlOrigin } from "./harness/processes.ts";
import { graphql, startLog } from "./harness/stack.ts";

const log = await startLog();
beforeEach(log.clear);

const CREATE = "mutation ($input: CreateEntryInput!) { createEntry(input: $input) { id created title } }";

test("the examples of the guide run in order", async () => {
  const log = await startLog();
  const examples = [...readFileSync("docs/GRAPHQL-EXAMPLES.md", "utf8").matchAll(/```graphql\n(.*?)```/gs)];
  const results = [];
  for (const [, example] of examples) results.push(await log.gql(example));
  expect(results.slice(0, 5)).toMatchObject([
    { entries: { totalCount: 0 } },
    { createEntry: { id: expect.any(String) } },
    { entries: { nodes: [{ title: "Publish order events through Kafka" }] } },
    { updateEntry: { status: "Approved" } },
    { entry: { author: "Platform team" } },
  ]);
});

test("every type, field, argument and enum value is described", async () => {
  const schema = buildClientSchema(await log.gql(getIntrospectionQuery()));
  const parts = Object.values(schema.getTypeMap())
    .filter(({ name }) => !name.startsWith("__"))
    .flatMap((type) => [type, ...Object.values(type.getFields?.() ?? {}), ...(type.getValues?.() ?? [])])
    .flatMap((part) => [part, ...(part.args ?? [])]);
  expect(parts.filter(({ description }) => !description).map(({ name }) => name)).toEqual([]);
});

test("the schema changes only on purpose", async () => {
  const served = parse(printSchema(buildClientSchema(await log.gql(getIntrospectionQuery()))));
  const bare = visit(served, { StringValue: (_node, key) => (key === "description" ? null : undefined) });
  await expect(`${print(bare)}\n`).toMatchFileSnapshot("snapshots/schema.graphql");
});

test("a missing entry is null to read, and NOT_FOUND to change", async () => {
  expect(await log.gql('{ entry(id: "none") { id } }')).toEqual({ entry: null });
  await expect(log.gql('mutation { deleteEntry(id: "none") }')).rejects.toThrow(/^NOT_FOUND/);
});

test("a create with the client's id can be repeated, even after an update, but not with other input", async () => {
  const input = draft({ id: randomUUID() });
  const [first, second] = await Promise.all([log.gql(CREATE, { input }), log.gql(CREATE, { input })]);
  expect(second).toEqual(first);
  await log.update(input.id, { title: "Renamed" });
  expect((await log.gql(CREATE, { input })).createEntry.title).toBe("Renamed");
  await expect(log.gql(CREATE, { input: { ...input, title: "Other" } })).rejects.toThrow(/^CONFLICT/);
  await expect(log.gql(CREATE, { input: { ...input, id: "7" } })).rejects.toThrow(/^BAD_USER_INPUT: id must be a UUID/);
  expect(await log.list()).toHaveLength(1);
});

test("updates within one millisecond each get a later lastEdited", async () => {
  const { id } = await log.create();
  const updates = Array.from(
    { length: 15 },
    (_, n) => `u${n}: updateEntry(id: "${id}", input: {title: "${n}"}) { lastEdited }`,
  );
  const times = Object.values(await log.gql(`mutation { ${updates.join(" ")} }`)).map(({ lastEdited }) => lastEdited);
  expect([...new Set(times)].sort()).toEqual(times);
});

const aliases = (count, field) => Array.from({ length: count }, (_, n) => `a${n}: ${field}`).join(" ");

test.each([
  ["a syntax error", "{ entries {", /Syntax Error/],
  ["an unknown field", "{ colour }", /colour/],
  ["too many aliases", `{ ${aliases(16, "__typename entries { totalCount }")} }`, /Aliases limit of 15/],
  ["too much depth", `{ entries { nodes { ${"amends { ".repeat(9)} id ${"}".repeat(9)} } } }`, /depth limit of 10/],
  ["too many tokens", `{ ${"__typename ".repeat(2001)} }`, /2000 tokens/],
])("%s is the caller's mistake", async (_what, query, error) => {
  const { errors } = await graphql(log.env, query);
  expect(errors[0]).toMatchObject({ message: expect.stringMatching(error), extensions: { code: "BAD_USER_INPUT" } });
});

test("a request that would return too much text is over the cost limit, also when first is a variable", async () => {
  for (let n = 0; n < 6; n++) await log.create({ decision: "x".repeat(500_000) });
  const query = `query ($n: Int) { entries(first: $n) { nodes { ${aliases(15, "decision")} } } }`;
  await expect(log.gql(query, { n: 6 })).rejects.toThrow(/^BAD_USER_INPUT.*cost limit/);
});

const musts = serverAudits({ url: `${graphqlOrigin(log.env)}/graphql` }).filter(({ name }) => name.startsWith("MUST"));

test.each(musts)("GraphQL over HTTP: $name", async ({ fn }) => {
  expect(await fn()).toMatchObject({ status: "ok" });
});
