import { readFileSync } from "node:fs";
import SwaggerParser from "@apidevtools/swagger-parser";
import { describe, expect, test } from "vitest";
import { draft, send } from "./harness/doors.ts";
import { graphqlOrigin, mcpOrigin } from "./harness/processes.ts";
import { startStack } from "./harness/stack.ts";
import { rawRequest } from "./harness/strangers.ts";

const log = await startStack({
  ADL_ALLOWED_ORIGINS: "https://wiki.example.com/",
  ADL_ALLOWED_HOSTS: "adl.example.com",
});
const [mcp, backend] = [mcpOrigin(log.env), graphqlOrigin(log.env)];
const { version } = JSON.parse(readFileSync("package.json", "utf8"));

test("an entry's life has the usual status codes", async () => {
  const created = await send(`${mcp}/api/entries`, "POST", draft());
  const url = mcp + created.headers.get("location");
  expect(created.status).toBe(201);
  expect(await (await fetch(url)).json()).toEqual(await created.json());
  expect((await send(url, "PATCH", { title: "New" })).status).toBe(200);
  expect((await send(url, "PATCH", { title: "Stale", ifLastEdited: "2020-01-01T00:00:00Z" })).status).toBe(409);
  expect((await send(url, "PATCH", { id: "other" })).status).toBe(400);
  expect((await fetch(url, { method: "DELETE" })).status).toBe(204);
  expect((await fetch(url)).status).toBe(404);
});

test.each([
  ["GET", "/api/entries/none", undefined, 404, "NOT_FOUND"],
  ["GET", "/api/entries/%E0", undefined, 400, "BAD_USER_INPUT"],
  ["GET", "/api/entries?title=a&title=b", undefined, 400, "BAD_USER_INPUT"],
  ["GET", "/api/nothing", undefined, 404, "NOT_FOUND"],
  ["POST", "/api/entries", [], 400, "BAD_USER_INPUT"],
  ["POST", "/api/entries?status=Approved", draft(), 400, "BAD_USER_INPUT"],
  ["DELETE", "/api/entries/none", { dryRun: true }, 400, "BAD_USER_INPUT"],
  ["GET", "/api/entries?author=M%FCller", undefined, 400, "BAD_USER_INPUT"],
  ["PUT", "/api/entries/none", {}, 405, "METHOD_NOT_ALLOWED"],
])("%s %s fails with a code and a message", async (method, path, body, status, code) => {
  const response = await send(mcp + path, method, body);
  expect([response.status, await response.json()]).toEqual([status, { error: { code, message: expect.any(String) } }]);
});

test.each([
  ["adl_get", { id: "none" }, 404],
  ["adl_get", [], 400],
  ["adl_list?limit=1", {}, 400],
  ["adl_nothing", {}, 404],
])("/tools/%s with %j fails with a tool's error result", async (name, body, status) => {
  const response = await send(`${mcp}/tools/${name}`, "POST", body);
  expect(response.status).toBe(status);
  expect(await response.json()).toEqual({
    isError: true,
    content: [{ type: "text", text: expect.stringMatching(/^Error: /) }],
  });
});

test("a tool without arguments needs no body", async () => {
  expect((await fetch(`${mcp}/tools/adl_list`, { method: "POST" })).status).toBe(200);
});

describe.each(
  [`${mcp}/api/entries`, `${mcp}/tools/adl_create`, `${mcp}/mcp`, `${backend}/graphql`].map((url) => [
    new URL(url).pathname,
    url,
  ]),
)("%s", (_path, url) => {
  test.each([
    ["malformed JSON", { body: '{"title": ' }, 400, "not valid JSON"],
    [
      "JSON that is not UTF-8",
      { body: Buffer.from(JSON.stringify(draft({ title: "Größe" })), "latin1") },
      400,
      "UTF-8",
    ],
    ["a body over 4 MiB", { body: " ".repeat(4 * 1024 * 1024 + 1) }, 413, "4 MiB"],
    ["another content type", { headers: { "content-type": "text/plain" } }, 415, "application/json"],
    ["a foreign Host", { headers: { host: "127.0.0.1.example.org" } }, 403, "ADL_ALLOWED_HOSTS"],
    ["a foreign Origin", { headers: { origin: "https://localhost.example.org" } }, 403, "ADL_ALLOWED_ORIGINS"],
    ["an opaque Origin", { headers: { origin: "null" } }, 403, "ADL_ALLOWED_ORIGINS"],
  ])("refuses %s", async (_what, { body = JSON.stringify(draft()), headers }, status, text) => {
    const response = await rawRequest(url, {
      method: "POST",
      body,
      headers: { "content-type": "application/json", ...headers },
    });
    expect(response).toMatchObject({ status, body: expect.stringContaining(text) });
    expect(await log.list()).toEqual([]);
  });

  test.each(["https://wiki.example.com", "http://localhost:3000"])("gives %s CORS", async (origin) => {
    const headers = { origin, host: "adl.example.com", "access-control-request-method": "POST" };
    const response = await rawRequest(url, { method: "OPTIONS", headers });
    expect(response).toMatchObject({ status: 204, headers: { "access-control-allow-origin": origin } });
  });
});

test("both servers say who they are", async () => {
  expect(await (await fetch(`${mcp}/healthz`)).json()).toEqual({ service: "adl-mcp", status: "ok", version });
  expect(await (await fetch(`${backend}/healthz`)).json()).toEqual({
    service: "adl-graphql",
    status: "ok",
    version,
    store: expect.stringMatching(/^[\da-f]+$/),
  });
});

test("/tools is the MCP tool list", async () => {
  expect(await (await fetch(`${mcp}/tools`)).json()).toEqual(await log.client.listTools());
});

test("/openapi.json is valid OpenAPI 3.1, and changes only on purpose", async () => {
  const document = await (await fetch(`${mcp}/openapi.json`)).json();
  await expect(JSON.stringify({ ...document, info: undefined }, null, 2)).toMatchFileSnapshot("snapshots/openapi.json");
  expect((await SwaggerParser.validate(document)).openapi).toBe("3.1.0");
});

test("notes come in a header, whatever characters they hold", async () => {
  const response = await fetch(`${mcp}/api/entries?governs=${encodeURIComponent("注文\r\nX: y")}`);
  expect(JSON.parse(response.headers.get("x-notes"))).toEqual(['No entry carries the fact sheet "注文\\r\\nX: y".']);
});
