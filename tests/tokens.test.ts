import { expect, test } from "vitest";
import { bearer, draft, send, stdioDoor } from "./harness/doors.ts";
import {
  adl,
  freePort,
  graphqlOrigin,
  mcpOrigin,
  newEnv,
  runToEnd,
  startGraphql,
  startHttp,
  tokenFor,
} from "./harness/processes.ts";
import { startStack } from "./harness/stack.ts";

const call = (env, method, params) =>
  send(
    `${mcpOrigin(env)}/mcp`,
    "POST",
    { jsonrpc: "2.0", id: 1, method, params },
    { accept: "application/json, text/event-stream", ...bearer(env) },
  );

/** One request for data through each HTTP door. */
const askEverywhere = (env) =>
  Promise.all([
    send(`${graphqlOrigin(env)}/graphql`, "POST", { query: "{ projects { name } }" }, bearer(env)),
    fetch(`${mcpOrigin(env)}/api/entries`, { headers: bearer(env) }),
    send(`${mcpOrigin(env)}/tools/adl_list`, "POST", {}, bearer(env)),
    call(env, "tools/call", { name: "adl_list" }),
    call(env, "resources/read", { uri: "adl://projects" }),
  ]);

const statuses = async (env) => [...new Set((await askEverywhere(env)).map(({ status }) => status))];

test("the first token closes a running log, revoking the last keeps it closed, and a reset opens it", async () => {
  const { env, adl } = await startStack();
  const { stdout } = await adl("token", "create", "ci", "--role", "Reader");
  expect(stdout).toMatch(/^adl_[\w-]{43}\n$/);
  const holder = { ...env, ADL_TOKEN: stdout.trim() };

  expect([await statuses(env), await statuses(holder)]).toEqual([[401], [200]]);
  for (const { headers } of await askEverywhere(env)) expect(headers.get("www-authenticate")).toBe("Bearer");
  const free = ["/healthz", "/tools", "/openapi.json"].map((path) => mcpOrigin(env) + path);
  for (const url of [...free, `${graphqlOrigin(env)}/healthz`, graphqlOrigin(env)])
    expect((await fetch(url)).status).toBe(200);
  expect(await adl("token", "create", "ci", "--role", "admin")).toMatchObject({ code: 1, stdout: "" });

  await adl("token", "revoke", "ci");
  expect([await statuses(env), await statuses(holder)]).toEqual([[401], [401]]);
  expect(JSON.parse((await adl("token", "list", "--json")).stdout)).toEqual([
    { name: "ci", role: "reader", created: expect.any(String), revoked: expect.any(String) },
  ]);

  await adl("token", "reset");
  expect(await statuses(env)).toEqual([200]);
});

test("a token over the rate limit gets 429 with Retry-After, and holds up no other", async () => {
  const { env } = await startStack({ ADL_RATE_LIMIT: "5" });
  const [busy, calm] = [
    { ...env, ADL_TOKEN: await tokenFor(env, "busy", "reader") },
    { ...env, ADL_TOKEN: await tokenFor(env, "calm", "reader") },
  ];
  expect(await statuses(busy)).toEqual([200]);
  for (const { status, headers } of await askEverywhere(busy))
    expect([status, headers.get("retry-after")]).toEqual([429, expect.stringMatching(/^\d\d?$/)]);
  expect(await statuses(calm)).toEqual([200]);
});

test("listening beyond loopback needs a token, and stays closed after a reset", async () => {
  const env = await newEnv();
  const exposed = { ...env, ADL_HOST: "0.0.0.0" };
  const refusal = { code: 1, stderr: expect.stringContaining("adl token create") };
  expect(await runToEnd("graphql-server/server.js", [], exposed)).toMatchObject(refusal);

  expect(await runToEnd("graphql-server/server.js", [], { ...env, ADL_REQUIRE_TOKENS: "true" })).toMatchObject(refusal);

  await startGraphql(env);
  const relay = { ...exposed, ADL_GRAPHQL_URL: `${graphqlOrigin(env)}/graphql` };
  expect(await runToEnd("mcp-server/server.js", ["--http"], relay)).toMatchObject(refusal);

  await tokenFor(env, "first", "admin");
  const replica = { ...exposed, ADL_GRAPHQL_PORT: String(await freePort()) };
  await Promise.all([startHttp(relay), startGraphql(replica)]);
  await adl(env, "token", "reset");
  expect(await statuses(replica)).toEqual([401]);
  expect(await (await stdioDoor(env)).list()).toEqual([]);
});

test("one request id runs through both logs, which name the token but hold neither it nor any text", async () => {
  const log = await startStack({ ADL_LOG_LEVEL: "trace" }, async (env) => ({
    ADL_TOKEN: await tokenFor(env, "board", "admin"),
  }));
  const headers = { ...bearer(log.env), "x-request-id": "trace-7" };
  const { id } = await (
    await send(
      `${mcpOrigin(log.env)}/api/entries`,
      "POST",
      draft({ title: "Confidential", editor: "Claimed" }),
      headers,
    )
  ).json();
  await fetch(`${mcpOrigin(log.env)}/api/entries?title=Confidential&limit=0`, { headers: bearer(log.env) });
  await expect(log.gql('{ entry(id: "Confidential") { Confidential } }')).rejects.toThrow();
  expect((await log.get(id, { history: true })).history).toMatchObject([{ editor: "Claimed", token: "board" }]);
  await log.delete(id);

  const lines = ({ stderr }) =>
    stderr
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  await expect
    .poll(() => lines(log.server))
    .toContainEqual(expect.objectContaining({ msg: "entry deleted", id, token: "board" }));
  expect(lines(log.server)).toContainEqual(
    expect.objectContaining({ requestId: "trace-7", operation: "CreateEntry", token: "board" }),
  );
  expect(lines(log.http)).toContainEqual(
    expect.objectContaining({ requestId: "trace-7", route: "/api/entries", status: 201 }),
  );
  for (const secret of ["Confidential", "Kafka", log.env.ADL_TOKEN])
    expect(log.server.stderr + log.http.stderr).not.toContain(secret);

  for (const origin of [graphqlOrigin(log.env), mcpOrigin(log.env)]) {
    const metrics = await (await fetch(`${origin}/metrics`)).text();
    expect(metrics).toContain('adl_errors_total{code="BAD_USER_INPUT"} 1');
    expect(metrics).toMatch(/adl_requests_total\{route="\/(graphql|api\/entries)",status="400"\} 1/);
    expect(metrics).toContain("adl_request_duration_seconds_bucket");
  }
});
