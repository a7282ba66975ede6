import { Argument, Command, InvalidArgumentError } from "commander";
import { codeOf, exitWith } from "../common/failure.ts";
import { version } from "../common/package.ts";
import { readSettings } from "../common/settings.ts";
import { config, HOSTS } from "./commands/config.ts";
import { serve } from "./commands/serve.ts";
import { oneOf, pair } from "./commands/tool-flags.ts";
import { toolCommands } from "./commands/tools.ts";
import { harmless } from "./terminal.ts";

const settings = () => readSettings(process.env);

const program = new Command("adl")
  .description("An architectural decision log for people and their AI assistants.")
  .version(version)
  .showHelpAfterError("Add --help for usage.")
  .addHelpText("after", '\nExample:\n  adl search --governs "Order Service"')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));

const command = (usage: string, description: string, example: string, parent = program) =>
  parent.command(usage).description(description).addHelpText("after", `\nExample:\n  ${example}`);

const JSON_FLAG = ["--json", "print only JSON"] as const;

function projectName(name: string) {
  if (name.includes("/")) throw new InvalidArgumentError('A project\'s name has no "/".');
  return name;
}

// Commands with libraries of their own are loaded when they run, which keeps the others quick.

for (const tool of toolCommands(settings)) program.addCommand(tool.copyInheritedSettings(program));

command(
  "import <paths...>",
  "import Markdown or text files and folders, CSV, XLSX or JSON",
  "adl import docs/adr --dry-run",
)
  .option("--project <name>", "the project; by default the name of the git repository or folder", projectName)
  .option("--dry-run", "report what would happen, and write nothing")
  .option("--overwrite", "let a file win over changes to its entry")
  .option("--default-status <Proposed|Approved>", "for a file with no known status", oneOf(["Proposed", "Approved"]))
  .option("--author <name>", "for a file with no author")
  .option("--fact-sheet <name>", "add it to every entry; can be repeated", (name, names: string[] = []) => [
    ...names,
    name,
  ])
  .option("--map <Column=field>", "read a table's column as a field; can be repeated", (value, map: object = {}) => ({
    ...map,
    ...Object.fromEntries([pair(value, "Column=field")]),
  }))
  .option(...JSON_FLAG)
  .action(async (paths, flags) => (await import("./commands/import.ts")).importPaths(paths, flags, settings()));

command("export <path>", "write the log as a folder of Markdown, or one JSON or CSV file", "adl export decisions.json")
  .option("--format <markdown|json|csv>", "by default, what the path ends in", oneOf(["markdown", "json", "csv"]))
  .option("--project <name>", "only this project", projectName)
  .option("--overwrite", "replace files that exist")
  .option(...JSON_FLAG)
  .action(async (path, flags) => (await import("./commands/export.ts")).exportLog(path, flags, settings()));

command("backup <file>", "copy the store, also while it is in use", "adl backup adl-backup.db")
  .option(...JSON_FLAG)
  .action(async (file, flags) => (await import("./commands/backup.ts")).backup(file, flags, settings()));

command("restore <file>", "put a backup in the store's place, and keep the old store", "adl restore adl-backup.db")
  .option(...JSON_FLAG)
  .action(async (file, flags) => (await import("./commands/backup.ts")).restore(file, flags, settings()));

command("doctor", "check the set-up, the store and the log", "adl doctor")
  .option("--reindex", "first rebuild the search indexes")
  .option(...JSON_FLAG)
  .action(async (flags) => (await import("./commands/doctor.ts")).doctor(flags, settings()));

const token = command(
  "token",
  "manage who may use the log; needs the store itself",
  "adl token create ci --role reader",
);
const tokenCommands = () => import("./commands/token.ts");

command("create <name>", "make a token, and print it", "adl token create ci --role reader", token)
  .requiredOption("--role <reader|editor|admin>", "what it may do", oneOf(["reader", "editor", "admin"]))
  .option(...JSON_FLAG)
  .action(async (name, flags) => (await tokenCommands()).create(name, flags, settings()));

command("list", "show the tokens' names and roles", "adl token list", token)
  .option(...JSON_FLAG)
  .action(async (flags) => (await tokenCommands()).list(flags, settings()));

command("revoke <name>", "end a token at once", "adl token revoke ci", token)
  .option(...JSON_FLAG)
  .action(async (name, flags) => (await tokenCommands()).revoke(name, flags, settings()));

command("reset", "remove all tokens, which opens the log on loopback", "adl token reset", token)
  .option(...JSON_FLAG)
  .action(async (flags) => (await tokenCommands()).reset(flags, settings()));

command("serve", "run the GraphQL server and the MCP HTTP server until Ctrl-C", "adl serve").action(() =>
  serve(settings(), process.env),
);

command("mcp", "run the MCP server on stdio", "claude mcp add adl -- adl mcp").action(async () =>
  (await import("../mcp-server/stdio.ts")).runStdio(settings()),
);

command("config", "print the configuration that connects an MCP host", "adl config claude-desktop --write")
  .addArgument(new Argument("<host>", "the program to connect").choices(Object.keys(HOSTS)))
  .option("--write", "merge it into the host's file, keeping a backup")
  .action((host, flags) => config(host, flags, settings(), process.env));

// A reader such as `head` may leave early.
process.stdout.on("error", (error) => (codeOf(error) === "EPIPE" ? process.exit() : exitWith(error)));

program.parseAsync().catch((error) => {
  if (error instanceof Error) error.message = harmless(error.message);
  exitWith(error);
});
