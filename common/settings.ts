import { createHash } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import envPaths from "env-paths";
import { badInput, quote } from "./failure.ts";

export type Environment = Record<string, string | undefined>;
export type Settings = ReturnType<typeof readSettings>;

const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"];

/** The longest delay that a Node timer can hold. */
const MAX_SECONDS = 2_147_483;

export const userFolders = envPaths("adl", { suffix: "" });

/** Reads and checks every ADL_ variable. A blank one counts as unset. */
export function readSettings(env: Environment) {
  function read<T>(name: string, expected: string, parse: (text: string) => T | undefined): T | undefined {
    const text = env[name]?.trim();
    if (!text) return undefined;
    const value = parse(text);
    const mayBeSecret = name === "ADL_TOKEN" || /@|password/i.test(text);
    const shown = mayBeSecret ? "" : `, not ${quote(text)}`;
    if (value === undefined) throw badInput(`${name} must be ${expected}${shown}.`);
    return value;
  }
  const integer = (name: string, min: number, max: number) =>
    read(name, `a whole number from ${min} to ${max}`, (text) =>
      /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max ? Number(text) : undefined,
    );
  const list = (name: string, expected: string, parse: (item: string) => string | undefined) =>
    read(name, `a comma-separated list of ${expected}`, (text) => {
      const items = text
        .split(/[\s,]+/)
        .filter(Boolean)
        .map(parse);
      return items.every((item) => item !== undefined) ? items : undefined;
    }) ?? [];

  const host = read("ADL_HOST", "an address or host name, such as 127.0.0.1", listeningHost) ?? "127.0.0.1";
  return {
    database:
      read("ADL_DATABASE", "the path of a SQLite file, or a percent-encoded postgres:// URL", location) ??
      join(userFolders.data, "adl.db"),
    host,
    /** Others can reach the servers, so they never serve without a token. */
    exposed: read("ADL_REQUIRE_TOKENS", "true or false", onOrOff) || !isLoopback(host),
    graphqlPort: integer("ADL_GRAPHQL_PORT", 1, 65_535) ?? 4000,
    mcpPort: integer("ADL_MCP_PORT", 1, 65_535) ?? 5000,
    graphqlUrl: read("ADL_GRAPHQL_URL", "a URL such as http://127.0.0.1:4000/graphql", (text) => webUrl(text)?.href),
    token: read("ADL_TOKEN", "a token from `adl token create`", (text) => (/^[!-~]+$/.test(text) ? text : undefined)),
    rateLimit: integer("ADL_RATE_LIMIT", 0, Number.MAX_SAFE_INTEGER) ?? 6000,
    allowedOrigins: list(
      "ADL_ALLOWED_ORIGINS",
      "origins such as https://wiki.example.com",
      (item) => webUrl(item)?.origin,
    ),
    allowedHosts: list("ADL_ALLOWED_HOSTS", "host names such as adl.example.com", hostnameOf),
    maxResultChars: integer("ADL_MAX_RESULT_CHARS", 0, Number.MAX_SAFE_INTEGER) ?? 3_000_000,
    readOnly: read("ADL_READ_ONLY", "true or false", onOrOff) ?? false,
    idleExitSeconds: integer("ADL_IDLE_EXIT_SECONDS", 1, MAX_SECONDS) ?? 900,
    timeoutSeconds: integer("ADL_TIMEOUT_SECONDS", 1, MAX_SECONDS) ?? 20,
    logLevel:
      read("ADL_LOG_LEVEL", `one of ${LOG_LEVELS.join(", ")}`, (text) =>
        LOG_LEVELS.find((level) => level === text.toLowerCase()),
      ) ?? "info",
  };
}

export const isPostgres = (database: string) => /^postgres(ql)?:\/\//i.test(database);

/** A store's location without its password, which a URL may also have among its parameters. */
export function storeName(database: string): string {
  if (!isPostgres(database)) return database;
  const { username, host, pathname } = new URL(database);
  return `postgres://${username && `${username}@`}${host}${pathname}`;
}

function location(text: string) {
  // An at sign beyond the host comes from a password with an unencoded slash, which would be taken for a path and shown.
  if (isPostgres(text)) return URL.canParse(text) && !/\/\/[^@]*[/?#][^=]*@/.test(text) ? text : undefined;
  // A mistyped connection string must not become the name of a new SQLite file.
  if (/^\w{2,}:\/|^postgres(ql)?:|\b(host|dbname|password)=/i.test(text)) return undefined;
  // An MCP host starts servers without a shell, so nothing else expands the tilde.
  return /^~[\\/]/.test(text) ? join(homedir(), text.slice(2)) : resolve(text);
}

function onOrOff(text: string) {
  if (/^(true|1|yes|on)$/i.test(text)) return true;
  return /^(false|0|no|off)$/i.test(text) ? false : undefined;
}

function listeningHost(text: string) {
  const host = text.replace(/^\[(.*)\]$/, "$1").toLowerCase();
  return hostnameOf(bracketed(host)) && host;
}

export function webUrl(text: string) {
  return /^https?:\/\/[^*]+$/i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
}

/** The name in a `host[:port]` pair. */
export const hostnameOf = (text: string) => (/[/\\@?#]/.test(text) ? undefined : webUrl(`http://${text}`)?.hostname);

export const isLoopback = (host: string) => /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/.test(host);

const bracketed = (host: string) => (host.includes(":") ? `[${host}]` : host);

/** Where a program on this machine reaches a server that listens on `host`. */
export const localUrl = (host: string, port: number) =>
  `http://${host === "0.0.0.0" || host === "::" ? "127.0.0.1" : bracketed(host)}:${port}`;

/** Tells two stores apart without revealing where they are. */
export const storeHash = (database: string) =>
  createHash("sha256")
    .update(isPostgres(database) ? storeName(database) : realPath(database))
    .digest("hex")
    .slice(0, 16);

/** Follows links, as far as the path exists yet. */
function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}
