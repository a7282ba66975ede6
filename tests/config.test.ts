import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import { expect, test } from "vitest";
import { spawnDoor } from "./harness/doors.ts";
import { adl, newEnv, runToEnd } from "./harness/processes.ts";

async function hostWithFile(host, text) {
  const env = await newEnv();
  const file = /Merge this into (.*), or/.exec((await adl(env, "config", host)).stderr)[1];
  expect(file.startsWith(env.HOME)).toBe(true);
  if (text !== undefined) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  return {
    file,
    read: () => readFileSync(file, "utf8"),
    write: (settings = {}) => adl({ ...env, ...settings }, "config", host, "--write"),
  };
}

test("the printed configuration works from another folder, with a bare PATH and no server running", async () => {
  const env = await newEnv({ ADL_DATABASE: "relative.db" });
  const { stdout } = await runToEnd("cli/adl.js", ["config", "claude-desktop"], env, { cwd: env.HOME });
  const server = JSON.parse(stdout).mcpServers.adl;
  expect(server.env).toMatchObject({ ADL_DATABASE: join(env.HOME, "relative.db"), ADL_MAX_RESULT_CHARS: "140000" });

  const log = await spawnDoor({ ...server, env: { ...server.env, PATH: "" }, cwd: parse(env.HOME).root });
  expect([await log.create()]).toEqual(await log.list());
});

test.each([
  ["claude-code", "mcpServers"],
  ["cursor", "mcpServers"],
  ["vscode", "servers"],
])("--write creates the file of %s", async (name, key) => {
  const host = await hostWithFile(name, undefined);
  await host.write();
  expect(JSON.parse(host.read())[key].adl).toMatchObject({
    command: process.execPath,
    env: { ADL_MAX_RESULT_CHARS: "45000" },
  });
});

test("--write keeps the other servers and settings, and one backup however often it runs", async () => {
  const original = '\uFEFF{\r\n\t"theme": "dark",\r\n\t"mcpServers": {"other": {"command": "x"}}\r\n}';
  const host = await hostWithFile("claude-desktop", original);
  await host.write();
  await host.write();

  expect(JSON.parse(host.read())).toEqual({
    theme: "dark",
    mcpServers: { other: { command: "x" }, adl: expect.any(Object) },
  });
  const backups = readdirSync(dirname(host.file)).filter((name) => name.endsWith(".bak"));
  expect(backups.map((name) => readFileSync(join(dirname(host.file), name), "utf8"))).toEqual([original]);
});

test("--write keeps the comments in VS Code's file", async () => {
  const host = await hostWithFile("vscode", '{\n  // mine\n  "servers": {},\n}\n');
  await host.write();
  expect(host.read()).toMatch(/\/\/ mine.*"adl"/s);
});

test.each(['{"mcpServers": {', "[]", '{"mcpServers": []}'])("--write refuses a file that holds %s", async (text) => {
  const host = await hostWithFile("claude-desktop", text);
  expect(await host.write()).toMatchObject({ code: 1, stderr: expect.stringContaining(host.file) });
  expect(host.read()).toBe(text);
});

test("an unknown host is wrong usage", async () => {
  expect(await adl(await newEnv(), "config", "emacs")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("claude-desktop"),
  });
});

test("--write keeps earlier settings, unless they are set anew or to nothing", async () => {
  const earlier = {
    ADL_DATABASE: "/team/adl.db",
    ADL_READ_ONLY: "true",
    ADL_LOG_LEVEL: "debug",
    ADL_HOST: "localhost",
  };
  const host = await hostWithFile("cursor", JSON.stringify({ mcpServers: { adl: { env: earlier } } }));
  await host.write({ ADL_DATABASE: undefined, ADL_LOG_LEVEL: "warn", ADL_HOST: "" });
  const { env } = JSON.parse(host.read()).mcpServers.adl;
  expect(env).toMatchObject({ ADL_DATABASE: "/team/adl.db", ADL_READ_ONLY: "true", ADL_LOG_LEVEL: "warn" });
  expect(env).not.toHaveProperty("ADL_HOST");
});

test("a database's password is not printed, and a client of another server gets no database at all", async () => {
  const env = await newEnv({ ADL_DATABASE: "postgres://adl:hunter2@127.0.0.1:1/adl" });
  const printed = async (env) =>
    JSON.parse((await adl(env, "config", "cursor")).stdout).mcpServers.adl.env.ADL_DATABASE;
  expect(await printed(env)).toBe("postgres://adl:PASSWORD@127.0.0.1:1/adl");
  expect(await printed({ ...env, ADL_GRAPHQL_URL: "https://adl.example.com/graphql" })).toBeUndefined();
});
