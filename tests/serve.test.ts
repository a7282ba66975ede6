import { once } from "node:events";
import { request } from "node:http";
import { expect, test } from "vitest";
import { draft, stdioDoor } from "./harness/doors.ts";
import { adl, graphqlOrigin, isUp, launch, mcpOrigin, newEnv, runToEnd } from "./harness/processes.ts";
import { startStack } from "./harness/stack.ts";
import { stranger } from "./harness/strangers.ts";

// Windows has no signals: `kill` there ends a process at once.
const signalTest = test.skipIf(process.platform === "win32");

const bothUp = async (env) => [await isUp(graphqlOrigin(env)), await isUp(mcpOrigin(env))];

async function serve(env) {
  const run = launch("cli/adl.js", ["serve"], env);
  await expect.poll(() => run.stdout).toContain("ADL is running");
  return run;
}

signalTest("adl serve takes over from a self-started backend, prints its URLs, and stops on Ctrl-C", async () => {
  const env = await newEnv();
  const busy = await stdioDoor(env);
  const entry = await busy.create();
  const calls = setInterval(() => busy.list().catch(() => {}), 20);
  const run = await serve(env).finally(() => clearInterval(calls));
  await busy.client.close();

  expect(run.stdout).toContain(`${graphqlOrigin(env)}/graphql`);
  expect(run.stdout).toContain(`${mcpOrigin(env)}/mcp`);
  expect(await (await fetch(`${mcpOrigin(env)}/api/entries`)).json()).toEqual([entry]);
  expect(await run.stop("SIGINT")).toBe(0);
  expect(await bothUp(env)).toEqual([false, false]);
});

test("a second adl serve leaves the first running, and killing the first leaves no server behind", async () => {
  const env = await newEnv();
  const first = await serve(env);
  expect(await adl(env, "serve")).toMatchObject({ code: 1, stderr: expect.stringContaining("already in use") });
  expect(await bothUp(env)).toEqual([true, true]);
  await first.stop("SIGKILL");
  await expect.poll(() => bothUp(env)).toEqual([false, false]);
});

test.each(["ADL_GRAPHQL_PORT", "ADL_MCP_PORT"])("a taken %s is named, and nothing keeps running", async (setting) => {
  const env = await newEnv();
  await stranger(env[setting], (_request, response) => response.writeHead(404).end());
  const { code, stderr } = await adl(env, "serve");
  expect(code).toBe(1);
  expect(stderr).toMatch(RegExp(`Port ${env[setting]} is already in use.*${setting}`));
  expect(await bothUp(env)).toEqual([false, false]);
});

signalTest("each server finishes a request in flight before it exits", async () => {
  const { env, http, server } = await startStack();
  const query = "mutation ($input: CreateEntryInput!) { createEntry(input: $input) { id } }";
  for (const [run, origin, path, body, status] of [
    [http, mcpOrigin(env), "/api/entries", draft(), 201],
    [server, graphqlOrigin(env), "/graphql", { query, variables: { input: draft() } }, 200],
  ]) {
    const slow = request(origin + path, {
      method: "POST",
      headers: { "content-type": "application/json", expect: "100-continue" },
    });
    await once(slow, "continue");
    const exited = run.stop();
    await expect.poll(() => isUp(origin)).toBe(false);
    const [response] = await once(slow.end(JSON.stringify(body)), "response");
    expect([response.statusCode, await exited]).toEqual([status, 0]);
  }
});

test.each([
  ["ADL_GRAPHQL_PORT", "http"],
  ["ADL_MCP_PORT", "70000"],
  ["ADL_GRAPHQL_URL", "localhost:4000"],
  ["ADL_DATABASE", "mysql://localhost/adl"],
  ["ADL_DATABASE", "host=localhost dbname=adl"],
  ["ADL_HOST", "http://localhost"],
  ["ADL_ALLOWED_ORIGINS", "*"],
  ["ADL_ALLOWED_HOSTS", "https://adl.example.com"],
  ["ADL_MAX_RESULT_CHARS", "-1"],
  ["ADL_READ_ONLY", "maybe"],
  ["ADL_IDLE_EXIT_SECONDS", "1.5"],
  ["ADL_LOG_LEVEL", "loud"],
  ["ADL_RATE_LIMIT", "fast"],
])("%s=%s stops each program with one line", async (name, value) => {
  const env = { ...(await newEnv()), [name]: value };
  for (const script of ["graphql-server/server.js", "mcp-server/server.js"]) {
    const stderr = expect.stringMatching(RegExp(`^Error: ${name} must be .*\\n$`));
    expect(await runToEnd(script, [], env)).toEqual({ code: 1, stdout: "", stderr });
  }
});
