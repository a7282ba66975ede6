import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll } from "vitest";
import { newDatabase } from "../../scripts/postgres.ts";

const POSTGRES = process.env.TEST_POSTGRES_URL;

const cleanups = [];

/** Runs when the test file ends, latest first. */
export const atEnd = (cleanup) => cleanups.unshift(cleanup);

afterAll(async () => {
  for (const cleanup of cleanups) await cleanup();
});

export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "adl-test-")));
  atEnd(() => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }));
  return folder;
}

// Each worker has a range of its own, below the ports that the system hands to outgoing connections.
const firstPort = 10_000 + Number(process.env.VITEST_POOL_ID ?? 0) * 2000;
let portOffset = randomInt(2000);

export async function freePort() {
  for (;;) {
    const port = firstPort + (portOffset++ % 2000);
    const server = createServer().listen(port, "127.0.0.1");
    if (!(await once(server, "listening").catch(() => false))) continue;
    await once(server.close(), "close");
    return port;
  }
}

/** An environment with a home, a store and ports of its own. */
export async function newEnv(overrides = {}) {
  const home = scratch();
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(ADL_|XDG_|CLAUDE_|FORCE_COLOR|NO_COLOR)/.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    HOME: home,
    USERPROFILE: home,
    APPDATA: home,
    LOCALAPPDATA: home,
    ADL_DATABASE: POSTGRES && !overrides.ADL_DATABASE ? await newDatabase(POSTGRES) : join(home, "adl.db"),
    ADL_GRAPHQL_PORT: String(await freePort()),
    ADL_MCP_PORT: String(await freePort()),
    ...overrides,
  };
  atEnd(() => stopSelfStarted(env));
  return env;
}

export const graphqlOrigin = (env) => `http://127.0.0.1:${env.ADL_GRAPHQL_PORT}`;
export const mcpOrigin = (env) => `http://127.0.0.1:${env.ADL_MCP_PORT}`;

export const isUp = (origin) =>
  fetch(`${origin}/healthz`, { signal: AbortSignal.timeout(5000) }).then(
    (response) => response.ok,
    () => false,
  );

async function stopSelfStarted(env) {
  const reply = await fetch(`${graphqlOrigin(env)}/stop`, { method: "POST" }).catch(() => undefined);
  while (reply?.status === 202 && (await isUp(graphqlOrigin(env)))) await sleep(20);
}

export function launch(script, args, env, options = {}) {
  const child = spawn(process.execPath, [resolve(script), ...args], { cwd: tmpdir(), env, ...options });
  const run = {
    child,
    stdout: "",
    stderr: "",
    exited: once(child, "close").then(([code]) => code),
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return run.exited;
    },
  };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      run[stream] += text;
    });
  }
  child.stdin.on("error", () => {});
  atEnd(() => run.stop());
  return run;
}

export async function runToEnd(script, args, env, { input = "", ...options } = {}) {
  const run = launch(script, args, env, options);
  run.child.stdin.end(input);
  return { code: await run.exited, stdout: run.stdout, stderr: run.stderr };
}

export const adl = (env, ...args) => runToEnd("cli/adl.js", args, env);

async function serve(script, args, env, origin) {
  const run = launch(script, args, env);
  while (!(await fetch(`${origin}/healthz`).catch(() => false))) {
    if (run.child.exitCode !== null) throw new Error(`${script} exited: ${run.stderr}`);
    await sleep(30);
  }
  return run;
}

export const startGraphql = (env) => serve("graphql-server/server.js", [], env, graphqlOrigin(env));
export const startHttp = (env) => serve("mcp-server/server.js", ["--http"], env, mcpOrigin(env));

/** Writes files, by relative path, into a folder, and returns the folder. */
export function writeFiles(files, folder = join(scratch(), "decisions")) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export const tokenFor = async (env, name, role) =>
  (await adl(env, "token", "create", name, "--role", role)).stdout.trim();
