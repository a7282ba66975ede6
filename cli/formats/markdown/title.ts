import { fieldOf } from "../labels.ts";
import { type Line, rendered } from "./lines.ts";
import { nameOf } from "./outline.ts";
import { isField } from "./statement.ts";

interface Title {
  /** Empty for a heading such as "ADR-7". */
  text: string;
  number?: number;
}

const RECORD = `(?:[A-Z]{2,10}[-_])?(?:[Aa][Dd][Rr]|MADR|DR|AD|RFC|(?:Architectur(?:e|al) )?Decision(?: Records?)?)`;
const MARK = String.raw`\s*[-–—:：.)|、·]+\s*`;

const PREFIXES = [
  String.raw`[[【]?(?:${RECORD}[-_ ]?)?(?:\d{4}-\d\d-\d\d|\d{8})[\]】]?(?:${MARK}|\s+)`,
  String.raw`[[【]?${RECORD}[-–‑_ #:.]{0,3}(?:[A-Z]{2,10}-|N[o°º]\.? ?)?(\d{1,6})(?:[\]】](?:${MARK})?|${MARK}|\s|$)`,
  String.raw`(?:[A-Z]{1,10}-)?[[#]?(0\d{1,5})\]?(?:${MARK}|\s)`,
  String.raw`#?(\d{1,4})(?:[.:：)、](?!\d)|\s[-–—:]\s)`,
  String.raw`\[(\d{1,4})\](?:${MARK})?`,
  String.raw`(?:ADR|Architectur(?:e|al) Decision Records?(?: \(ADRs?\))?)(?:\s?[:：]|\s[-–—]\s|$)`,
].map((prefix) => new RegExp(`^[^\\p{L}\\p{N}[【#]{0,4}${prefix}`, "u"));

export function titleFrom(markdown: string): Title {
  const shown = rendered(markdown.replace(/\{#[^{}]*\}$/, "")).replace(/\s+/g, " ");
  const [label = "", value] = shown.split(/[:：](.*)/);
  const text = value && !/\d/.test(label) && fieldOf(label) === "title" ? value.trim() : shown;
  const [prefix = "", number] = PREFIXES.map((pattern) => pattern.exec(text)).find(Boolean) ?? [];
  return { text: text.slice(prefix.length).trim(), number: number ? Number(number) : undefined };
}

/** The lines that may give the title, best first: headings above the first section, else a line that looks like one. */
export function titleLinesOf(lines: Line[]): Line[] {
  const top = lines.slice(0, 40).filter(({ text }) => text);
  if (top[0]?.level === 1 && titleFrom(top[0].text).text && !nameOf(top[0]) && !isField(top[0])) return [top[0]];

  const isSection = (line: Line) => {
    const name = nameOf(line);
    // "# 4. Project" is a title, but "# 1. Context" is not.
    return line.level === 1 && /^\d/.test(line.text) ? /^(?:status|context|title)$/.test(name ?? "") : name;
  };
  const firstProse = top.findIndex((line) => /^(?:context|decision)$/.test(nameOf(line) ?? ""));
  const above = top
    .slice(0, firstProse < 0 ? undefined : firstProse)
    .filter((line) => !isSection(line) && !isField(line));

  const headings = above.filter((line) => line.level === 1 || (line.level && above.indexOf(line) < 2));
  if (headings.length > 0) return headings.toSorted((a, b) => (a.level ?? 0) - (b.level ?? 0));
  const numbered = above.find(({ text, item }) => !item && text.length < 200 && titleFrom(text).number !== undefined);
  if (numbered) return [numbered];
  const [first] = top;
  return first && first === above[0] && first.text.length < 120 && !/[.。:：]$/.test(first.text) ? [first] : [];
}
