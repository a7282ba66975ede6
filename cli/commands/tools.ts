import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { Command, Option } from "commander";
import { badInput, codeOf, Failure } from "../../common/failure.ts";
import type { Settings } from "../../common/settings.ts";
import { createBackend } from "../../mcp-server/backend/client.ts";
import { dispatch, TOOLS } from "../../mcp-server/dispatch.ts";
import { type More, moreText } from "../../mcp-server/tool-result.ts";
import { get } from "../../mcp-server/tools/get.ts";
import type { Answer, Page, Tool } from "../../mcp-server/tools/tool.ts";
import { ENTRY_COLUMNS, entryRow, entryText, type Shown } from "../display.ts";
import { decodeText } from "../formats/decode.ts";
import { confirm, oneLine, print, table } from "../terminal.ts";
import { flagFor } from "./tool-flags.ts";

const EXAMPLES: Record<string, string> = {
  list: "adl list --project payments --limit 20",
  get: "adl get ADR-7 --history",
  create:
    'adl create --title "Use Kafka" --author "Platform team" --status proposed --fact-sheets Orders --decision-file kafka.md',
  update: 'adl update ADR-7 --status approved --sections "Consequences=We operate Kafka."',
  delete: "adl delete 7d9c1c0e-5b0a-4f55-9a53-0c6f3f1a2b10",
  search: "adl search why do we cache prices --standing current",
};

type Flags = Record<string, unknown> & { json?: boolean; yes?: boolean; decisionFile?: string };

/** One command for each tool, with a flag for each of its arguments. */
export const toolCommands = (settings: () => Settings) => TOOLS.map((tool) => toolCommand(tool, settings));

function toolCommand(tool: Tool, settings: () => Settings): Command {
  const name = tool.name.replace("adl_", "");
  const { id, ...properties } = tool.inputSchema.properties;
  const command = new Command(name)
    .summary(tool.title.toLowerCase())
    .description(tool.description.replaceAll("adl_", "adl "))
    .addHelpText("after", `\nExample:\n  ${EXAMPLES[name]}`);

  if (id) command.argument("<id>", id.description);
  if (properties.query) command.argument("[words...]", "the same as --query");
  for (const [argument, schema] of Object.entries(properties)) {
    const required = tool.inputSchema.required?.includes(argument) ?? false;
    const flag = flagFor(argument, schema);
    // No fact sheets is the empty list, and the text has two other ways in.
    command.addOption(
      required && schema.type === "array"
        ? flag.default([])
        : flag.makeOptionMandatory(required && argument !== "decision"),
    );
  }
  const writesText = properties.decision && !tool.annotations.readOnlyHint;
  if (writesText)
    command.addOption(
      new Option("--decision-file <path>", "Read the text from a file; - is stdin").conflicts("decision"),
    );
  if (name === "delete") command.option("-y, --yes", "Do not ask");

  return command.option("--json", "Print the tool's JSON").action(async () => {
    const { json, yes, decisionFile, ...args } = command.opts<Flags>();
    if (id) args.id = command.args[0];
    else if (command.args.length > 0) args.query = [args.query ?? [], command.args].flat().join(" ");

    if (writesText) {
      const missing = name === "create" && args.decision === undefined && !decisionFile;
      const path = args.decision === "-" || (missing && !process.stdin.isTTY) ? "-" : decisionFile;
      if (path)
        args.decision = decodeText(
          await (path === "-" ? buffer(process.stdin) : readFile(path).catch(unreadable(path))),
        );
      if (missing && !args.decision) command.error("error: give the text with --decision, --decision-file or on stdin");
    }

    const caller = { settings: settings(), backend: createBackend(settings()) };
    if (name === "delete" && !yes && process.stdin.isTTY) await confirmDelete(await dispatch(get, args, caller));
    const answer = await dispatch(tool, args, caller);
    const more =
      "pages" in answer ? await printList(answer.pages, json) : await printValue(answer, json, name === "get");
    printMore(more, json);
  });
}

const unreadable = (path: string) => (error: unknown) =>
  Promise.reject(badInput(`${path} cannot be read (${codeOf(error)}). Check the path in --decision-file.`));

async function confirmDelete(answer: Answer) {
  const { ref, title }: Shown = Object("value" in answer && answer.value);
  if (!(await confirm(`Delete ${oneLine(`${ref} "${title}"`)} and its history for good?`)))
    throw new Failure("CONFLICT", "Nothing was deleted.");
}

async function printValue(
  { value, sentence, notes }: Extract<Answer, { value: object }>,
  json = false,
  withText = false,
): Promise<More> {
  await print(`${json ? JSON.stringify(value) : (sentence ?? entryText(value as Shown, withText))}\n`);
  return { notes };
}

async function printList(pages: AsyncIterable<Page>, json = false): Promise<More> {
  const rows = [ENTRY_COLUMNS];
  const notes: string[] = [];
  let [total, nextCursor, separator]: [number?, string?, string?] = [];
  for await (const page of pages) {
    total ??= page.total;
    nextCursor = page.hasMore ? page.items.at(-1)?.cursor : undefined;
    notes.push(...page.notes);
    for (const { entry } of page.items) {
      if (json) await print((separator ?? "[") + JSON.stringify(entry));
      else rows.push(entryRow(entry as Shown));
      separator = ",";
    }
  }
  if (json) await print(separator ? "]\n" : "[]\n");
  else await print(`${separator ? table(rows) : "No entries."}\n`);
  return nextCursor ? { total, nextCursor, notes } : { notes };
}

function printMore(more: More, json = false) {
  const rest = more.nextCursor
    ? [`${more.total} entries match. For the next ones, add --cursor ${more.nextCursor}`]
    : [];
  const lines = json ? [moreText(more)] : [...(more.notes ?? []), ...rest].map((note) => `Note: ${oneLine(note)}`);
  for (const line of lines) if (line) console.error(line);
}
