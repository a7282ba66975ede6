import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as Client1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as Stdio1 } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as Http1 } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { atEnd, mcpOrigin } from "./processes.ts";

export const bearer = (env) => (env.ADL_TOKEN ? { authorization: `Bearer ${env.ADL_TOKEN}` } : {});

export const send = (url, method, body, headers = {}) =>
  fetch(url, { method, headers: { "content-type": "application/json", ...headers }, body: JSON.stringify(body) });

export const draft = (fields = {}) => ({
  author: "Platform team",
  title: "Use Kafka",
  decision: "Orders are published to Kafka.",
  factSheets: [],
  status: "Proposed",
  ...fields,
});

/** Gives every way in the same methods. `call` resolves to a tool result; the others unwrap it, or throw its error. */
function door(call, client = undefined) {
  async function blocks(name, args = {}) {
    const { content, isError } = await call(name, args);
    if (isError) throw new Error(content[0].text);
    const value = name === "adl_delete" ? content[0].text : JSON.parse(content[0].text);
    return { value, ...(content[1] && JSON.parse(content[1].text)) };
  }
  const value = async (name, args) => (await blocks(name, args)).value;
  return {
    client,
    call,
    blocks,
    list: (args = {}) => value("adl_list", args),
    search: (args) => value("adl_search", args),
    titles: async (args) => (await value("adl_search", args)).map(({ title }) => title),
    get: (id, args = {}) => value("adl_get", { id, ...args }),
    refs: async (args) => (await value("adl_search", args)).map(({ ref }) => ref),
    create: (fields = {}) => value("adl_create", draft(fields)),
    update: (id, fields) => value("adl_update", { id, ...fields }),
    delete: (id) => value("adl_delete", { id }),
  };
}

async function mcpDoor(client, transport) {
  await client.connect(transport);
  atEnd(() => client.close());
  return door((name, args) => client.callTool({ name, arguments: args }), client);
}

const info = { name: "adl-tests", version: "1" };
const modern = () => new Client(info, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
const program = (env) => ({ command: process.execPath, args: [resolve("mcp-server/server.js")], env, cwd: tmpdir() });
const endpoint = (env) => [new URL("/mcp", mcpOrigin(env)), { requestInit: { headers: bearer(env) } }];

/** Connects as a host does, from a command, its arguments and its environment. */
export const spawnDoor = (parameters) => mcpDoor(new Client1(info), new Stdio1(parameters));

export const stdioDoor = (env) => spawnDoor(program(env));

export const MCP_DOORS = {
  "stdio, client 1.x": stdioDoor,
  "stdio, client 2.x": (env) => mcpDoor(modern(), new StdioClientTransport(program(env))),
  "Streamable HTTP, client 1.x": (env) => mcpDoor(new Client1(info), new Http1(...endpoint(env))),
  "Streamable HTTP, client 2.x": (env) => mcpDoor(modern(), new StreamableHTTPClientTransport(...endpoint(env))),
};

export const DOORS = {
  ...MCP_DOORS,
  "/tools": (env) =>
    door(async (name, args) => (await send(`${mcpOrigin(env)}/tools/${name}`, "POST", args, bearer(env))).json()),
  "/api": (env) => door((name, args) => callApi(env, name, args)),
};

const METHODS = { adl_create: "POST", adl_update: "PATCH", adl_delete: "DELETE" };

async function callApi(env, name, { id, ...args }) {
  const method = METHODS[name] ?? "GET";
  const inBody = method === "POST" || method === "PATCH";
  const query = new URLSearchParams(inBody ? [] : Object.entries(args).filter(([, value]) => value !== null));
  const url = `${mcpOrigin(env)}/api/entries${id ? `/${encodeURIComponent(id)}` : ""}?${query}`;
  const response = await send(url, method, inBody ? args : undefined, bearer(env));
  const body = response.status === 204 ? `Deleted ${id}` : await response.text();
  const text = response.ok ? body : `Error: ${JSON.parse(body).error.message}`;
  return { content: [{ type: "text", text }], ...(!response.ok && { isError: true }) };
}
