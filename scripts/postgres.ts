import { execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import pg from "pg";
import { freePort } from "./free-port.ts";

const DEBIAN = "/usr/lib/postgresql";
const PASSWORD = "throwaway-secret";

function findPrograms() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = [
    ...(process.env.PATH ?? "").split(delimiter),
    ...versions.map((version) => join(DEBIAN, version, "bin")),
  ];
  const found = folders.find((folder) => ["initdb", "initdb.exe"].some((name) => existsSync(join(folder, name))));
  if (!found) throw new Error("PostgreSQL is not installed. Install version 15 or later, and put initdb on the PATH.");
  return found;
}

/** PostgreSQL refuses to run as root. */
function account() {
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"]));
  return process.getuid?.() === 0 ? { uid: id("-u"), gid: id("-g") } : undefined;
}

/** Starts a real PostgreSQL in a temporary folder, on a free port of loopback. */
export async function startPostgres(port?: number) {
  port ??= await freePort();
  const [programs, user, folder] = [findPrograms(), account(), mkdtempSync(join(tmpdir(), "adl-postgres-"))];
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (program: string, ...args: string[]) =>
    execFileSync(join(programs, program), ["-D", "data", ...args], { cwd: folder, ...user, stdio: "pipe" });

  writeFileSync(join(folder, "password"), PASSWORD);
  run("initdb", "-U", "adl", "--pwfile=password", "--auth=scram-sha-256", "-E", "UTF8", "--locale=C", "--no-sync");
  const start = () =>
    run(
      "pg_ctl",
      "start",
      "-l",
      "log",
      "-o",
      `-p ${port} -h 127.0.0.1 -c unix_socket_directories= -c max_connections=300`,
    );
  const crash = () => run("pg_ctl", "stop", "-m", "immediate");
  start();

  return {
    url: `postgres://adl:${PASSWORD}@127.0.0.1:${port}/postgres`,
    start,
    crash,
    remove() {
      if (existsSync(join(folder, "data", "postmaster.pid"))) crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export async function runSql(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(text).finally(() => client.end());
}

/** A new database on a server. Its Turkish collation sorts and folds case unlike any that ADL might rely on by mistake. */
export async function newDatabase(serverUrl: string, options = "locale_provider icu icu_locale 'tr-TR'") {
  const name = `adl_${crypto.randomUUID().replaceAll("-", "")}`;
  await runSql(serverUrl, `create database ${name} template template0 ${options}`);
  return new URL(`/${name}`, serverUrl).href;
}
