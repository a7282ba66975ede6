import fc from "fast-check";
import { expect, test } from "vitest";
import { editSections, readSection } from "../graphql-server/log/sections.ts";
import { startLog } from "./harness/stack.ts";

const log = await startLog();

const DOCUMENT =
  "Preamble  \n\n## Context\n\n```sh\n## Decision\n```\n\n## Decision\n\nOld.\n\n### Detail\n\nMore.\n\n## Costs\n\nFew.";

test.each([
  [
    "a section with its subsections",
    DOCUMENT,
    "decision",
    "New.",
    DOCUMENT.replace("Old.\n\n### Detail\n\nMore.", "New."),
  ],
  ["a subsection", DOCUMENT, "### DETAIL", "\nNew.\n\n", DOCUMENT.replace("More.", "New.")],
  ["the last section", DOCUMENT, "Costs", "New.", DOCUMENT.replace("Few.", "New.")],
  ["a new section", DOCUMENT, "Risks", "New.", `${DOCUMENT}\n\n## Risks\n\nNew.\n`],
  ["CRLF text", "## A\r\n\r\nOld\r\n\r\n## B\r\n", "A", "1\n2", "## A\r\n\r\n1\r\n2\r\n\r\n## B\r\n"],
  ["an empty section", "## A\n## B", "A", "New.", "## A\n\nNew.\n\n## B"],
  ["a section to nothing", "## A\n\nOld\n\n## B", "A", "", "## A\n\n## B"],
  ["an underlined heading", "A\n---\n```\nx\n```\nB\n---\n", "a", "New.", "A\n---\nNew.\n\nB\n---\n"],
  ["a heading with emphasis", "\uFEFF## **A**:\nOld\n", "A", "New.", "\uFEFF## **A**:\nNew.\n"],
  [
    "past front matter and comments",
    "---\n# A\nx: 1\n---\n<!--\n# A\n-->\n# A\nOld",
    "A",
    "New",
    "---\n# A\nx: 1\n---\n<!--\n# A\n-->\n# A\nNew",
  ],
  ["before HTML", "## A\nOld\n<details>\n</details>\n## B\nKeep", "A", "New", "## A\nNew\n## B\nKeep"],
  ["between rules", "---\nBy: x\n\n## A\nOld\n\n---\n## B", "A", "New", "---\nBy: x\n\n## A\nNew\n## B"],
  ["with a # line in a fence", "## A\nOld", "A", "```\n# note\n```", "## A\n```\n# note\n```"],
])(
  "editing %s leaves every other byte, and a retry changes nothing",
  async (_what, decision, heading, text, expected) => {
    const { id } = await log.create({ decision });
    const edited = await log.update(id, { sections: [{ heading, text }] });
    expect(edited.decision).toBe(expected);
    expect(await log.update(id, { sections: [{ heading, text }] })).toEqual(edited);
  },
);

const section = (heading, text = "New.") => ({ heading, text });

test.each([
  ["a heading that occurs twice", "## A\n## a", { sections: [section("A")] }, /"A" occurs 2 times/],
  [
    "a heading of the same level",
    DOCUMENT,
    { sections: [section("Costs", "## Other")] },
    /"Costs" holds the heading "Other"/,
  ],
  ["an underlined heading", DOCUMENT, { sections: [section("Costs", "Other\n===")] }, /holds the heading "Other"/],
  [
    "an unclosed fence",
    DOCUMENT,
    { sections: [section("Context"), section("Costs", "```\nx")] },
    /"Costs" has an unclosed/,
  ],
  ["appending inside an open fence", "```\nx", { sections: [section("A")] }, /"A" would not read back/],
  ["overlapping sections", DOCUMENT, { sections: [section("Detail"), section("Decision")] }, /"Detail".*overlaps/],
  ["sections with decision", DOCUMENT, { sections: [section("A")], decision: "x" }, /sections or decision/],
  ["too much at once", "# a\n".repeat(100_000), { sections: [section("A"), section("B")] }, /at most 1 at once/],
  ["the heading Status", DOCUMENT, { sections: [section("STATUS")] }, /status and standing/],
  ["a heading of two lines", DOCUMENT, { sections: [section("A\nB")] }, /one line/],
  ["a section without text", DOCUMENT, { sections: [{ heading: "A" }] }, /sections\[0\]\.text is required/],
])("%s is refused, and nothing is written", async (_what, decision, change, error) => {
  const entry = await log.create({ decision });
  await expect(log.update(entry.id, { title: "New", ...change })).rejects.toThrow(error);
  expect(await log.get(entry.id)).toEqual(entry);
});

test("reading a section gives it in place of the text, and an unknown heading lists the near ones", async () => {
  const { decision, ...entry } = await log.create({ decision: DOCUMENT });
  expect(await log.get(entry.id, { section: "DECISION" })).toEqual({
    ...entry,
    section: { heading: "Decision", text: "Old.\n\n### Detail\n\nMore." },
  });
  await expect(log.get(entry.id, { section: "Cost" })).rejects.toThrow(/"Cost" not found. The nearest are "Costs", /);
});

test("any edit that is accepted reads back, is repeatable, and keeps what stands before and after", () => {
  const line = fc.constantFrom(
    "",
    "text",
    "  indented",
    "- item",
    "> quote",
    "```",
    "---",
    "### Deep",
    "<div>",
    "| a |",
    "# Top",
  );
  const block = fc.array(line, { maxLength: 5 }).map((lines) => lines.join("\n"));
  let accepted = 0;
  const property = fc.property(block, block, block, fc.constantFrom("\n", "\r\n"), (old, text, rest, eol) => {
    const [head, tail] = ["Intro\n\n## A\n", `## B\n${rest}`].map((part) => part.replaceAll("\n", eol));
    const document = `${head}${old.replace(/```|# Top|---/g, "x").replaceAll("\n", eol)}${eol}${eol}${tail}`;
    let edited;
    try {
      edited = editSections(document, [{ heading: "A", text }]);
    } catch (error) {
      expect(error.message).toMatch(/unclosed|holds the heading/);
      return;
    }
    accepted++;
    expect(edited.startsWith(head) && edited.endsWith(tail)).toBe(true);
    expect(readSection(edited, "A").text.trim()).toBe(text.trim().replaceAll("\n", eol));
    expect(readSection(edited, "B")).toEqual(readSection(document, "B"));
    expect(editSections(edited, [{ heading: "A", text }])).toBe(edited);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(accepted).toBeGreaterThan(300);
});
