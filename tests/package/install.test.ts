import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { newEnv, runToEnd, scratch } from "../harness/processes.ts";

// Compiling SQLite again would add minutes and test nothing of ours, so its installer is offered this build.
const prebuilds = scratch();
const { version } = JSON.parse(readFileSync("node_modules/better-sqlite3/package.json", "utf8"));
const prebuilt = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`;
execFileSync("tar", ["-czf", join(prebuilds, prebuilt), "build/Release/better_sqlite3.node"], {
  cwd: "node_modules/better-sqlite3",
});

const npm = (cwd, ...args) =>
  execFileSync(process.execPath, [process.env.npm_execpath, ...args, "--loglevel=error"], {
    cwd,
    encoding: "utf8",
    env: { ...process.env, npm_config_better_sqlite3_local_prebuilds: prebuilds },
  });

async function installAndUse(spec) {
  const folder = scratch();
  writeFileSync(
    join(folder, "package.json"),
    JSON.stringify({ overrides: { "better-sqlite3": version }, allowScripts: { "better-sqlite3": true } }),
  );
  npm(folder, "install", spec, "--prefer-offline", "--no-audit", "--no-fund");

  const env = await newEnv();
  const installed = join(folder, "node_modules", "adl");
  const adl = (...args) =>
    runToEnd(join(installed, JSON.parse(readFileSync(join(installed, "package.json"), "utf8")).bin.adl), args, env);
  await adl("create", "--title", "Installed", "--author", "A", "--status", "proposed", "--decision", "It runs.");
  expect(JSON.parse((await adl("search", "--title", "installed", "--json")).stdout)).toMatchObject([
    { decision: "It runs." },
  ]);
  expect((await adl("export", join(folder, "out"))).code).toBe(0);
  expect((await adl("import", join(folder, "out"))).stdout).toContain("1 unchanged");
}

test("the tarball holds only what running needs, and runs", async () => {
  const folder = scratch();
  const [{ filename, files }] = JSON.parse(npm(".", "pack", "--json", "--pack-destination", folder));
  expect(
    files
      .map(({ path }) => path)
      .filter((path) => !/^dist\/.*\.(js|css|html|svg)$/.test(path))
      .sort(),
  ).toEqual([
    "README.md",
    "cli/adl.js",
    "graphql-server/server.js",
    "mcp-server/server.js",
    "package.json",
    "schema.graphql",
  ]);
  await installAndUse(join(folder, filename));
});

test("the last commit installs from a git URL, and runs", async () => {
  await installAndUse(`git+${pathToFileURL(".")}`);
});
