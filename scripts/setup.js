// Installs and builds, each only when its inputs have changed. It is JavaScript because it runs before anything is
// installed. npm's `prepare` hook passes --installed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const INSTALL_STAMP = "node_modules/.installed";
const BUILD_STAMP = "dist/.built";
const SOURCES = [
  "package.json",
  "package-lock.json",
  "docs/GRAPHQL-EXAMPLES.md",
  "scripts",
  "cli",
  "common",
  "graphql-server",
  "mcp-server",
  "web",
];

/** @type {(path: string) => string[]} */
const filesIn = (path) =>
  statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesIn(join(path, name))) : [path];

/** @param {string[]} paths */
function fingerprint(paths) {
  const hash = createHash("sha256");
  for (const file of paths.filter(existsSync).flatMap(filesIn)) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

/** @type {(stamp: string, value: string) => boolean} */
const isCurrent = (stamp, value) => existsSync(stamp) && readFileSync(stamp, "utf8") === value;

/** @param {string[]} args */
function npm(...args) {
  const cli = process.env.npm_execpath;
  if (!cli) throw new Error("Run this through npm: npm run build");
  const { status } = spawnSync(process.execPath, [cli, ...args], { stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

// better-sqlite3 is native, so it fits only the Node version that it was installed for.
const installation = () => `${process.versions.modules} ${fingerprint(["package-lock.json"])}`;

if (process.argv.includes("--installed")) {
  if (!existsSync(INSTALL_STAMP)) writeFileSync(INSTALL_STAMP, installation());
} else if (!isCurrent(INSTALL_STAMP, installation())) {
  const otherNode =
    existsSync(INSTALL_STAMP) && !readFileSync(INSTALL_STAMP, "utf8").startsWith(process.versions.modules);
  console.error("Installing dependencies. Where SQLite has to be compiled, this takes a few minutes.");
  npm(otherNode ? "ci" : "install", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error");
  writeFileSync(INSTALL_STAMP, installation());
}

if (!isCurrent(BUILD_STAMP, fingerprint(SOURCES))) {
  console.error("Building.");
  await import("./build.js");
  writeFileSync(BUILD_STAMP, fingerprint(SOURCES));
}
