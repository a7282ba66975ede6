import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { runToEnd, writeFiles } from "./harness/processes.ts";
import { startLog } from "./harness/stack.ts";

const log = await startLog();
const json = async (...args) => JSON.parse((await log.adl(...args, "--json")).stdout);
const REQUIRED = ["--title", "T", "--author", "A", "--status", "APPROVED"];

test("the examples of the guide run in order", async () => {
  const [, block] = /```sh\n(.*?)```/s.exec(readFileSync("docs/COMMANDS.md", "utf8"));
  const outputs = [];
  for (const line of block.trim().split("\n")) {
    const { code, stdout } = await log.adl(
      ...line
        .match(/"[^"]*"|\S+/g)
        .slice(1)
        .map((word) => word.replaceAll('"', "")),
    );
    expect(code).toBe(0);
    outputs.push(stdout);
  }
  expect(outputs[2]).toMatch(
    /^REF {4}STATE {5}CREATED {5}TITLE {6}FACT SHEETS\nADR-1 {2}Approved {2}\S{10} {2}Use Kafka {2}Orders\n$/,
  );
  expect(outputs[3]).toMatch(
    /^ADR-1 Use Kafka\nState +Approved\n.*Polling is slow.*Revision 2.*\n\+We operate Kafka\./s,
  );
});

test("--json prints the tool's JSON, and its second block on stderr", async () => {
  const entry = await json("create", ...REQUIRED, "--decision", "D", "--fact-sheets", "A, B", "--fact-sheets", '["C"]');
  expect(entry).toMatchObject({ status: "Approved", factSheets: ["A, B", "C"] });
  expect(await json("get", entry.ref)).toEqual(await log.get(entry.id));
  expect((await json("update", entry.id, "--fact-sheets", "[]")).factSheets).toEqual([]);
  expect(await json("search", "--title", "nothing")).toEqual([]);

  const { stdout, stderr } = await log.adl("list", "--limit", "1", "--json");
  expect({ value: JSON.parse(stdout), ...JSON.parse(stderr) }).toEqual(await log.blocks("adl_list", { limit: 1 }));
  expect(await json("delete", entry.id)).toEqual({ id: entry.id });
});

test("the text comes from a file or from stdin", async () => {
  const file = join(writeFiles({ "a.md": Buffer.from("\uFEFFGröße\r\n", "utf16le") }), "a.md");
  expect((await json("create", ...REQUIRED, "--decision-file", file)).decision).toBe("Größe\r\n");
  const { stdout } = await runToEnd("cli/adl.js", ["create", ...REQUIRED, "--json"], log.env, { input: "Piped\n" });
  expect(JSON.parse(stdout).decision).toBe("Piped\n");
});

test("users' text cannot steer a terminal, a pipe gets no colour, and wide characters stay aligned", async () => {
  const hostile = "a\u001b[2J\u009b\u202eb";
  const { ref } = await log.create({
    project: "wide",
    title: hostile,
    author: hostile,
    decision: hostile,
    factSheets: ["x"],
  });
  await log.create({ project: "wide", title: "数据库".repeat(5), factSheets: ["x"] });
  const { stdout } = await log.adl("list", "--project", "wide");
  const all = stdout + (await log.adl("get", ref, "--history")).stdout;
  for (const character of ["\u001b", "\u009b", "\u202e"]) expect(all).not.toContain(character);
  const [, wide, narrow] = stdout.split("\n");
  expect(wide.length + 15).toBe(narrow.length);
});

test.each([
  [["get"], 2, /missing required argument/],
  [["create", "--title", "T"], 2, /--author/],
  [["create", ...REQUIRED], 2, /--decision-file/],
  [["search", "--status", "done"], 2, /Proposed, Approved/],
  [["list", "--limit", "many"], 2, /whole number/],
  [["list", "--colour"], 2, /--colour/],
  [["get", "ADR-999"], 1, /^Error: .*not found/],
  [["create", ...REQUIRED, "--decision-file", "missing.md"], 1, /^Error: .*missing\.md/],
])("adl %j exits with %i", async (args, code, message) => {
  expect(await log.adl(...args)).toEqual({ code, stdout: "", stderr: expect.stringMatching(message) });
});

test("every command's help has an example", async () => {
  const commands = [
    ...(await log.adl("--help")).stdout
      .split("Commands:")[1]
      .split("Example:")[0]
      .matchAll(/^ {2}(?!help)(\w+)/gm),
  ];
  expect(commands.length).toBeGreaterThanOrEqual(14);
  for (const [, name] of commands)
    expect((await log.adl(name, "--help")).stdout).toMatch(RegExp(`Example:\\n.*adl ${name}`));
});

// util-linux's `script` provides the terminal.
test.runIf(process.platform === "linux")("on a terminal, delete asks first and a list has colour", async () => {
  const onTerminal = (command, input = "") =>
    spawnSync("script", ["-qec", `'${process.execPath}' '${resolve("cli/adl.js")}' ${command}`, "/dev/null"], {
      input,
      encoding: "utf8",
      env: { ...log.env, TERM: "xterm-256color", CI: undefined },
    }).stdout;
  const { id } = await log.create({ title: "Doomed" });

  expect(onTerminal("list")).toContain("\u001b[33mProposed");
  expect(onTerminal(`delete ${id}`, "n\n")).toMatch(/Delete .*Doomed.*Nothing was deleted/s);
  expect(onTerminal(`delete ${id}`, "y\n")).toContain(`Entry ${id} was deleted`);
});
