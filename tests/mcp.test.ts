import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { draft, MCP_DOORS, send, stdioDoor } from "./harness/doors.ts";
import { freePort, mcpOrigin, runToEnd, startHttp } from "./harness/processes.ts";
import { startStack } from "./harness/stack.ts";

const log = await startStack();

const clientInfo = { name: "raw", version: "1" };
const request = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
const INITIALIZE = request(1, "initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });

/** Writes lines to a stdio server, closes its stdin, and parses all that it printed. */
async function converse(lines, script = "mcp-server/server.js", args = []) {
  const { code, stdout } = await runToEnd(script, args, log.env, { input: Buffer.from(lines.join("\n"), "latin1") });
  expect(code).toBe(0);
  return stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

test.each(Object.keys(MCP_DOORS))("%s gets the instructions and the six tools", async (name) => {
  const { client } = await MCP_DOORS[name](log.env);
  const { tools } = await client.listTools();
  expect(client.getInstructions()).toContain("fact sheet");
  expect(tools.map((tool) => tool.name)).toEqual([
    "adl_list",
    "adl_get",
    "adl_create",
    "adl_update",
    "adl_delete",
    "adl_search",
  ]);
  await expect(client.callTool({ name: "adl_nothing", arguments: {} })).rejects.toThrow(/adl_nothing.*not found/);
});

test("the tool list is small, has nothing that hosts reject, and changes only on purpose", async () => {
  const list = await (await fetch(`${mcpOrigin(log.env)}/tools`)).text();
  expect(Buffer.byteLength(list)).toBeLessThan(9000);
  expect(list).not.toMatch(/"(\$schema|\$ref|default|anyOf|outputSchema)"/);
  await expect(JSON.stringify(JSON.parse(list), null, 2)).toMatchFileSnapshot("snapshots/tools.json");
});

test("a malformed line gets an error, and calls are still answered after stdin has ended", async () => {
  const call = request(2, "tools/call", { name: "adl_create", arguments: draft() });
  const replies = await converse([INITIALIZE, "{oops", '{"id":9}', "", call]);
  expect(replies).toHaveLength(4);
  expect(replies.find(({ id }) => id === null).error.code).toBe(-32700);
  expect(replies.find(({ id }) => id === 9).error.code).toBe(-32600);
  expect(replies.find(({ id }) => id === 2).result.content[0].text).toContain("Use Kafka");
});

test("text that is not UTF-8 is refused, and null arguments are none", async () => {
  const latin1 = request(2, "tools/call", { name: "adl_create", arguments: draft({ author: "Müller" }) });
  const replies = await converse([INITIALIZE, latin1, request(3, "tools/call", { name: "adl_list", arguments: null })]);
  expect(replies.find(({ id }) => id === 2).error.message).toContain("UTF-8");
  expect(replies.find(({ id }) => id === 3).result.content[0].text).toMatch(/^\[/);
});

test("initialize is answered after server/discover on the same pipe", async () => {
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientInfo": clientInfo,
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  expect(await converse([request(0, "server/discover", { _meta }), INITIALIZE])).toMatchObject([
    { id: 0, result: { supportedVersions: ["2026-07-28"] } },
    { id: 1, result: { protocolVersion: "2025-06-18" } },
  ]);
});

test("adl mcp is the stdio server", async () => {
  expect(await converse([INITIALIZE], "cli/adl.js", ["mcp"])).toMatchObject([
    { result: { serverInfo: { name: "adl" } } },
  ]);
});

test("ADL_READ_ONLY hides and refuses the writing tools", async () => {
  const env = { ...log.env, ADL_READ_ONLY: "true", ADL_MCP_PORT: String(await freePort()) };
  const [reader] = await Promise.all([stdioDoor(env), startHttp(env)]);
  const before = await log.list();

  expect((await reader.client.listTools()).tools.map(({ name }) => name)).toEqual([
    "adl_list",
    "adl_get",
    "adl_search",
  ]);
  await expect(reader.create()).rejects.toThrow(/read-only/);
  expect((await send(`${mcpOrigin(env)}/api/entries`, "POST", draft())).status).toBe(403);
  expect(await reader.list()).toEqual(before);
});

test.each([
  "server-initialize",
  "ping",
  "tools-list",
  "resources-list",
  "prompts-list",
  "sep-2164-resource-not-found",
  "dns-rebinding-protection",
  "http-header-validation",
])("the conformance scenario %s passes", async (scenario) => {
  const { code, stdout } = await runToEnd(
    "node_modules/@modelcontextprotocol/conformance/dist/index.js",
    ["server", "--url", `${mcpOrigin(log.env)}/mcp`, "--scenario", scenario],
    { ...log.env, NODE_V8_COVERAGE: "", NODE_OPTIONS: `--import=${pathToFileURL("tests/harness/glob-shim.js")}` },
  );
  expect(stdout).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed/);
  expect(code).toBe(0);
});
