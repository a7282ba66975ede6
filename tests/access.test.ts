import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { buildSchema } from "graphql";
import { describe, expect, test } from "vitest";
import { DOORS, draft, MCP_DOORS } from "./harness/doors.ts";
import { adl, tokenFor } from "./harness/processes.ts";
import { graphql, startStack } from "./harness/stack.ts";

// The HTTP server is started with an admin's token in its environment, which it must never use.
const { env: open, gql } = await startStack({}, async (env) => ({ ADL_TOKEN: await tokenFor(env, "setup", "admin") }));

const ROLES = ["reader", "editor", "admin"];
const CALLERS = { nobody: "", stranger: "adl_made_up" };
for (const role of [...ROLES, "revoked"])
  CALLERS[role] = await tokenFor(open, role, role === "revoked" ? "admin" : role);
await adl(open, "token", "revoke", "revoked");

const target = async () =>
  (
    await gql("mutation ($input: CreateEntryInput!) { createEntry(input: $input) { id } }", {
      input: draft({ factSheets: ["Shop"] }),
    })
  ).createEntry.id;

const NEW = 'author: "A", title: "T", decision: "D", factSheets: [], status: Proposed';

/** Every root field: the least role, a use of it, and the tool call that does the same. */
const OPERATIONS = {
  entry: ["reader", '{ entry(id: "$ID") { id } }'],
  existingEntry: ["reader", '{ existingEntry(id: "$ID") { id } }', (id) => ["adl_get", { id }]],
  entries: ["reader", "{ entries { totalCount } }", () => ["adl_search", { limit: 1 }]],
  entriesBySource: ["reader", "{ entriesBySource(sources: []) { id } }"],
  lineage: ["reader", "{ lineage { complete } }"],
  factSheets: ["reader", "{ factSheets { name } }"],
  projects: ["reader", "{ projects { name } }"],
  archive: ["reader", "{ archive { endCursor } }"],
  viewer: ["reader", "{ viewer { role } }"],
  notes: ["reader", "mutation { notes }"],
  createEntry: ["editor", `mutation { createEntry(input: {${NEW}}) { id } }`, () => ["adl_create", draft()]],
  updateEntry: [
    "editor",
    'mutation { updateEntry(id: "$ID", input: {title: "New"}) { id } }',
    (id) => ["adl_update", { id, title: randomUUID() }],
  ],
  revertEntry: ["editor", 'mutation { revertEntry(id: "$ID", input: {revision: 1}) { id } }'],
  renameFactSheet: ["editor", 'mutation { renameFactSheet(input: {from: "Shop", to: "Shop"}) }'],
  importEntries: ["editor", "mutation { importEntries(entries: []) { id } }"],
  importLinks: ["editor", "mutation { importLinks(files: []) { id } }"],
  deleteEntry: ["admin", 'mutation { deleteEntry(id: "$ID") }', (id) => ["adl_delete", { id }]],
  restoreEntries: ["admin", "mutation { restoreEntries(entries: []) { id } }"],
  restoreRevisions: ["admin", 'mutation { restoreRevisions(id: "$ID", revisions: []) }'],
  restoreLinks: ["admin", "mutation { restoreLinks(entries: []) { id } }"],
  restoreCounters: ["admin", "mutation { restoreCounters(counters: []) }"],
};

test("every root field has a rule", () => {
  const schema = buildSchema(readFileSync("schema.graphql", "utf8"));
  const fields = [schema.getQueryType(), schema.getMutationType()].flatMap((type) => Object.keys(type.getFields()));
  expect(Object.keys(OPERATIONS).sort()).toEqual(fields.sort());
});

function commandLine(env) {
  const flags = ({ id, ...args }) => [
    id ?? [],
    Object.entries(args).map(([name, value]) => [
      `--${name.replace("Sheets", "-sheets")}`,
      typeof value === "string" ? value : JSON.stringify(value),
    ]),
  ];
  return {
    async blocks(tool, args) {
      const { code, stderr } = await adl(env, tool.slice(4), ...flags(args).flat(2));
      if (code !== 0) throw new Error(stderr);
    },
  };
}

const outcomeOf = (attempt) =>
  attempt.then(
    () => "allowed",
    ({ message }) =>
      /needs a token|unknown or revoked/.test(message)
        ? "UNAUTHENTICATED"
        : /has the role/.test(message)
          ? "FORBIDDEN"
          : message,
  );

describe.each(Object.keys(CALLERS))("%s", (caller) => {
  const env = { ...open, ADL_TOKEN: CALLERS[caller] };
  const expected = (needed) =>
    !ROLES.includes(caller)
      ? "UNAUTHENTICATED"
      : ROLES.indexOf(caller) < ROLES.indexOf(needed)
        ? "FORBIDDEN"
        : "allowed";

  test.each(Object.entries(OPERATIONS))("in GraphQL: %s", async (_field, [needed, query]) => {
    const { errors } = await graphql(env, query.replace("$ID", await target()));
    expect(errors?.[0].extensions.code ?? "allowed").toBe(expected(needed));
  });

  test.each(Object.entries({ ...DOORS, "the command line": commandLine }))("through %s", async (name, connect) => {
    const door = await connect(env);
    const everything = () => gql("{ entries(first: 5) { nodes { id lastEdited } } }");
    for (const [needed, , call] of Object.values(OPERATIONS).filter(([, , call]) => call)) {
      const [id, before] = [await target(), await everything()];
      expect(await outcomeOf(door.blocks(...call(id)))).toBe(expected(needed));
      if (expected(needed) !== "allowed") expect(await everything()).toEqual(before);
    }
    if (name in MCP_DOORS)
      expect(await outcomeOf(door.client.readResource({ uri: "adl://projects" }))).toBe(expected("reader"));
    await door.client?.close();
  });
});
