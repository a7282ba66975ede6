import { describe, expect, test } from "vitest";
import { MCP_DOORS } from "./harness/doors.ts";
import { startStack } from "./harness/stack.ts";

const log = await startStack();
const SHEET = "R&D / Lab | 100% (ö)";
const old = await log.create({ title: "Old <way>", status: "Approved", factSheets: [SHEET], project: "lab" });
const next = await log.create({
  title: "New way",
  status: "Approved",
  factSheets: [SHEET, "Labels"],
  supersedes: [old.id],
});

describe.each(Object.keys(MCP_DOORS))("%s", async (name) => {
  const { client } = await MCP_DOORS[name](log.env);
  async function read(uri) {
    const [{ mimeType, text }] = (await client.readResource({ uri })).contents;
    expect(mimeType).toBe("text/markdown");
    return text;
  }

  test("an entry reads as Markdown that leads to its successor", async () => {
    const page = await read(`adl://entries/${encodeURIComponent(old.ref)}`);
    expect(page).toContain("# lab/ADR-1: Old \\<way\\>");
    expect(page).toContain("(not in force)");
    expect(page).toContain(`Superseded by: [ADR-1](adl://entries/${next.id})`);
    expect(page).toContain(old.decision);
    await expect(read("adl://entries/none")).rejects.toThrow(/not found/);
  });

  test("the fact sheets link to pages of what governs each", async () => {
    const [, uri] = /^\| \[R&D \/ Lab \\\| .*\]\((.*)\) \| 1 \| 0 \| 2 \|$/m.exec(await read("adl://fact-sheets"));
    expect(await read(uri)).toMatch(/## In force\n\n- .*New way.*\n\n## Superseded\n\n- .*Old/);
    await expect(read("adl://fact-sheets/%20")).rejects.toThrow(/must not be blank/);
    expect(await read("adl://projects")).toContain("| lab | 0 | 0 | 1 |");
  });

  test("fact sheet names are completed", async () => {
    const complete = async (ref, name) =>
      (await client.complete({ ref, argument: { name, value: "lab" } })).completion.values;
    expect(await complete({ type: "ref/resource", uri: "adl://fact-sheets/{name}" }, "name")).toEqual([
      "Labels",
      SHEET,
    ]);
    expect(await complete({ type: "ref/prompt", name: "check-against-decisions" }, "factSheet")).toEqual([
      "Labels",
      SHEET,
    ]);
  });

  test("the three prompts work with and without arguments", async () => {
    const names = (await client.listPrompts()).prompts.map(({ name }) => name);
    expect(names).toEqual(["record-decision", "check-against-decisions", "board-review"]);
    for (const name of names) {
      expect((await client.getPrompt({ name })).messages[0].content.text).toContain("adl_search");
      expect((await client.getPrompt({ name, arguments: { project: "lab" } })).messages[0].content.text).toMatch(
        /project: lab$/,
      );
    }
  });
});
