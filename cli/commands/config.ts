import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { applyEdits, modify, type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { badInput } from "../../common/failure.ts";
import { packagePath } from "../../common/package.ts";
import { type Environment, isPostgres, type Settings } from "../../common/settings.ts";

interface Host {
  file(env: Environment): string;
  /** The key under which the file lists servers. */
  key: string;
  /** What the host accepts in one tool result, less a margin. */
  maxResultChars: number;
  /** Whether its file may hold comments and trailing commas. */
  comments?: boolean;
  type?: "stdio";
}

function appSettings(env: Environment) {
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support");
  if (process.platform === "win32") return env.APPDATA || join(homedir(), "AppData", "Roaming");
  return env.XDG_CONFIG_HOME || join(homedir(), ".config");
}

export const HOSTS = {
  "claude-desktop": {
    file: (env) => join(appSettings(env), "Claude", "claude_desktop_config.json"),
    key: "mcpServers",
    maxResultChars: 140_000,
  },
  "claude-code": {
    file: (env) => join(env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json"),
    key: "mcpServers",
    maxResultChars: 45_000,
    type: "stdio",
  },
  cursor: { file: () => join(homedir(), ".cursor", "mcp.json"), key: "mcpServers", maxResultChars: 45_000 },
  vscode: {
    file: (env) => join(appSettings(env), "Code", "User", "mcp.json"),
    key: "servers",
    maxResultChars: 45_000,
    comments: true,
    type: "stdio",
  },
} satisfies Record<string, Host>;

export function config(name: keyof typeof HOSTS, options: { write?: boolean }, settings: Settings, env: Environment) {
  const host: Host = HOSTS[name];
  const given = Object.entries(env).filter(([name]) => name.startsWith("ADL_"));

  // A host starts the server in another folder and with a bare environment, so nothing here is left to either.
  function server(earlier: Environment = {}) {
    const defaults = { ADL_MAX_RESULT_CHARS: String(host.maxResultChars), ADL_DATABASE: settings.database };
    const values = { ...defaults, ...earlier, ...Object.fromEntries(given) };
    if (env.ADL_DATABASE !== undefined) values.ADL_DATABASE = settings.database;
    // A client of another server has no use for the store, nor for its password.
    if (settings.graphqlUrl) values.ADL_DATABASE = "";
    return {
      type: host.type,
      command: process.execPath,
      args: [packagePath("mcp-server/server.js")],
      env: Object.fromEntries(Object.entries(values).filter(([, value]) => value !== "")),
    };
  }

  const file = host.file(env);
  if (options.write) {
    const backup = merge(file, host, server);
    console.log(
      `ADL is set up in ${file}.${backup ? ` The file as it was: ${backup}.` : ""} Restart ${name} to load it.`,
    );
  } else {
    const printed = server();
    const { ADL_DATABASE: database } = printed.env;
    if (database && isPostgres(database) && /:[^/]*@|password=/.test(database.replace("://", ""))) {
      printed.env.ADL_DATABASE = database.replace(/(?<=\/\/[^:/]*:)[^/]*(?=@)|(?<=password=)[^&]*/g, "PASSWORD");
      console.error("Put the database's password in place of PASSWORD.");
    }
    console.log(JSON.stringify({ [host.key]: { adl: printed } }, null, 2));
    console.error(`Merge this into ${file}, or add --write to have it done.`);
  }
}

/** Sets the `adl` server and leaves the rest of the file as it is. Returns the backup's path, if one was needed. */
function merge(path: string, host: Host, server: (earlier?: Environment) => object): string | undefined {
  const exists = existsSync(path);
  const file = exists ? realpathSync(path) : path;
  const text = (exists && readFileSync(file, "utf8").replace(/^\uFEFF/, "")) || "{}\n";
  const updated = server(readConfig(file, text, host)?.[host.key]?.adl?.env);

  const formattingOptions = { insertSpaces: !/^\t/m.test(text), tabSize: 2 };
  const merged = applyEdits(text, modify(text, [host.key, "adl"], updated, { formattingOptions }));
  if (merged === text) return undefined;

  const backup = exists ? `${path}.${Date.now()}.bak` : undefined;
  if (backup) copyFileSync(file, backup, constants.COPYFILE_EXCL);
  mkdirSync(dirname(file), { recursive: true });
  // Only its owner may read the new file, since it can hold a token or a password.
  const draft = `${file}.${process.pid}.tmp`;
  writeFileSync(draft, merged, { mode: 0o600, flush: true });
  renameSync(draft, file);
  return backup;
}

function readConfig(file: string, text: string, { key, comments = false }: Host) {
  const errors: ParseError[] = [];
  const content = parse(text, errors, {
    disallowComments: !comments,
    allowTrailingComma: comments,
    allowEmptyContent: true,
  });
  const refuse = (problem: string) => badInput(`${file} ${problem}. Mend it and try again; it was not changed.`);
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split("\n").length;
    throw refuse(`is not valid JSON (${printParseErrorCode(error.error)} in line ${line})`);
  }
  const isObjectOrAbsent = (value: unknown) =>
    value === undefined || (value instanceof Object && !Array.isArray(value));
  if (!isObjectOrAbsent(content)) throw refuse("does not hold a JSON object");
  if (!isObjectOrAbsent(content?.[key])) throw refuse(`has a "${key}" that is not an object`);
  return content;
}
