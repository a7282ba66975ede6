import { badInput, Failure, quote } from "../../common/failure.ts";
import type { Section, SectionInput } from "../generated.ts";
import { fold } from "../store/fold.ts";
import { type Heading, headingsOf, plainText } from "./headings.ts";
import { checkText } from "./input.ts";
import { byLikeness } from "./near.ts";

const MAX_SECTIONS = 20;

/** Each section costs a parse of the whole text, during which the server does nothing else. */
const MAX_LINES_PARSED = 100_000;

const keyOf = (name: string) => fold(plainText(name)).replace(/\s+/g, " ").replace(/:$/, "").trim();

function checkHeading(given: string): string {
  const heading = checkText("A heading", given, 500)
    .trim()
    .replace(/^#{1,6}\s+/, "");
  if (heading === "" || /[\r\n]/.test(heading))
    throw badInput(`A heading must be one line of text, not ${quote(given)}.`);
  return heading;
}

function named(headings: Heading[], name: string): Heading | undefined {
  const key = keyOf(name);
  const matches = headings.filter((heading) => keyOf(heading.name) === key);
  if (matches.length <= 1) return matches[0];
  throw badInput(
    `The heading ${quote(name)} occurs ${matches.length} times. Use the section around it, or the whole decision.`,
  );
}

/** Splits off the blank lines around a section's text. They belong to the layout, and an edit leaves them. */
function unpad(body: string) {
  const start = body.length - body.trimStart().length;
  if (start === body.length) return { lead: "", core: "", trail: body };
  const lineStart = Math.max(body.lastIndexOf("\n", start), body.lastIndexOf("\r", start)) + 1;
  const end = body.trimEnd().length;
  return { lead: body.slice(0, lineStart), core: body.slice(lineStart, end), trail: body.slice(end) };
}

const textUnder = (document: string, { bodyStart, end }: Heading) => unpad(document.slice(bodyStart, end)).core;

const withLineEnds = (text: string, eol: string) => text.replace(/\r\n?|\n/g, eol);

export function readSection(document: string, given: string): Section {
  const name = checkHeading(given);
  const headings = headingsOf(document);
  const heading = named(headings, name);
  if (heading) return { heading: heading.name, text: textUnder(document, heading) };

  const near = byLikeness(
    name,
    headings.map(({ name }) => name.slice(0, 200)),
  ).slice(0, 12);
  const offer =
    near.length > 0
      ? `The nearest are ${near.map(({ name }) => quote(name)).join(", ")}.`
      : "The text has no headings.";
  throw new Failure("NOT_FOUND", `Section ${quote(name)} not found. ${offer}`);
}

export function editSections(document: string, sections: SectionInput[]): string {
  const lines = [document, ...sections.map(({ text }) => text)].join("").split(/\r\n?|\n/).length;
  const most = Math.max(1, Math.min(MAX_SECTIONS, Math.floor(MAX_LINES_PARSED / lines)));
  if (sections.length > most)
    throw badInput(`sections has ${sections.length} items; for this text, give at most ${most} at once.`);
  const edits = sections.map(({ heading, text }) => ({
    name: checkHeading(heading),
    core: unpad(checkText("A section's text", text, 500_000)).core,
  }));
  const edited = edits.reduce(editSection, document);

  // If each section now reads as it was given, a repeat of the edit changes nothing.
  const headings = headingsOf(edited);
  for (const { name, core } of edits) {
    const heading = named(headings, name);
    if (heading && withLineEnds(textUnder(edited, heading), "\n") === withLineEnds(core, "\n")) continue;
    throw badInput(
      `Section ${quote(name)} would not read back as given: it overlaps another section of this edit, or the text before it leaves a code fence or comment open. Edit it alone, or send the whole decision.`,
    );
  }
  return edited;
}

function editSection(document: string, { name, core }: { name: string; core: string }): string {
  if (keyOf(name) === "status")
    throw badInput('The heading "Status" cannot be edited. Set the fields status and standing instead.');
  const heading = named(headingsOf(document), name);
  checkFits(name, core, heading?.level ?? 2);

  const eol = /\r\n?|\n/.exec(document)?.[0] ?? "\n";
  const text = withLineEnds(core, eol);
  const endingInBlankLine = (part: string) =>
    part + eol.repeat(2 - (/\n{0,2}$/.exec(withLineEnds(part.slice(-4), "\n"))?.[0].length ?? 0));
  if (!heading) return `${endingInBlankLine(document)}## ${name}${eol}${text && eol + text + eol}`;

  const [before, after] = [document.slice(0, heading.bodyStart), document.slice(heading.end)];
  const old = unpad(document.slice(heading.bodyStart, heading.end));
  if (withLineEnds(old.core, eol) === text) return document;
  if (!text) return before + (after && eol) + after;
  const edited = old.core
    ? before + old.lead + text + old.trail
    : endingInBlankLine(before) + text + eol + (after && eol);

  // Without a blank line between them, some texts would swallow the next heading.
  const fits = named(headingsOf(edited + after), name)?.end === edited.length;
  return (fits ? edited : endingInBlankLine(edited)) + after;
}

function checkFits(name: string, core: string, level: number) {
  const headings = headingsOf(`\n${core}\n\n# end`);
  if (headings.pop()?.bodyStart !== core.length + "\n\n\n# end".length) {
    throw badInput(
      `The text for ${quote(name)} has an unclosed code fence or comment, which would swallow what follows. Close it.`,
    );
  }
  const intruder = headings.find((heading) => heading.level <= level);
  if (intruder) {
    throw badInput(
      `The text for ${quote(name)} holds the heading ${quote(intruder.name)}, which would end the section. Leave it out, or use level ${level + 1} or deeper.`,
    );
  }
}
