import { Argument, Command } from "commander";
import { exitWith } from "../common/failure.ts";
import { version } from "../common/package.ts";
import { readSettings } from "../common/settings.ts";
import { config, HOSTS } from "./commands/config.ts";
import { serve } from "./commands/serve.ts";

const settings = () => readSettings(process.env);
const example = (command: string) => `\nExample:\n  ${command}`;

const program = new Command("adl")
  .description("An architectural decision log for people and their AI assistants.")
  .version(version)
  .showHelpAfterError("Add --help for usage.")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));

program
  .command("serve")
  .description("run the GraphQL server and the MCP HTTP server until Ctrl-C")
  .addHelpText("after", example("adl serve"))
  .action(() => serve(settings(), process.env));

program
  .command("mcp")
  .description("run the MCP server on stdio")
  .addHelpText("after", example("claude mcp add adl -- adl mcp"))
  .action(async () => (await import("../mcp-server/stdio.ts")).runStdio(settings()));

program
  .command("config")
  .description("print the configuration that connects an MCP host")
  .addArgument(new Argument("<host>", "the program to connect").choices(Object.keys(HOSTS)))
  .option("--write", "merge it into the host's file, keeping a backup")
  .addHelpText("after", example("adl config claude-desktop --write"))
  .action((host, options) => config(host, options, settings(), process.env));

program.parseAsync().catch(exitWith);
