import { type Field, fieldOf, type Section, sectionOf } from "../labels.ts";
import { LINKS } from "../vocabulary.ts";
import type { Line } from "./lines.ts";
import { isField, pairsIn, pairsInTable, type Statement } from "./statement.ts";

/** A heading and the lines up to the next one. The first part, before any heading, is metadata. */
export interface Part {
  name?: Field | Section;
  heading?: Line;
  /** Under another section, so perhaps not about the record as a whole. */
  nested?: boolean;
  lines: Line[];
}

const MAX_VALUES = 50;
const MAX_PARTS = 300;

/** The name of a heading, or of a line that is only a label. It may be numbered, but "ADR 7" is no label. */
export function nameOf({ text, level }: Line): Field | Section | undefined {
  if (text.length > (level ? 80 : 40) || /\p{L}[^(]*(?:\d|[:：].*[\p{L}\d]|\]\()/u.test(text)) return undefined;
  if (!level && /[.。]$|^\d{4}/.test(text)) return undefined;
  const label = text.replace(/\{#[^{}]*\}/, "");
  return sectionOf(label) ?? fieldOf(label);
}

export function partsOf(lines: Line[]): Part[] {
  let part: Part = { name: "metadata", lines: [] };
  const parts = [part];
  let outer = part;

  for (const line of lines) {
    const { level } = line;
    const outerLevel = proseLevel(outer);
    // Under a real heading, a bare word is not one, and a deeper "Status" belongs to some option or task.
    const nested = (level ?? 7) > outerLevel;
    const name = nested && !level ? undefined : nameOf(line);
    const awaitsValue = part.lines.length === 0 && (part.name === "status" || part.name === "title");
    const isValue = awaitsValue && (level ? !name && level > (part.heading?.level ?? 0) : name !== "context");
    const opens = name || (level && (nested || !isField(line)));
    if (isValue || !opens) {
      part.lines.push(line);
      continue;
    }
    const ownStatus = name === "status" && level === outerLevel + 1 && outer.name;
    part = { name: nested && !ownStatus ? undefined : name, heading: line, nested, lines: [] };
    parts.push(part);
    if (level && !nested) outer = part;
  }
  return parts;
}

/** The level of a section of running text. Other parts have no subsections. */
const proseLevel = ({ name = "context", heading }: Part) =>
  (name === "context" || name === "decision") && heading?.level && heading.level > 1
    ? heading.level
    : Number.POSITIVE_INFINITY;

function pairsOf(lines: Line[]): Statement[] {
  return lines.slice(0, 4 * MAX_VALUES).flatMap((line) => (line.rows ? pairsInTable(line) : pairsIn(line)));
}

const rowsOf = ({ rows = [] }: Line) => rows.slice(1).map(({ cells }) => cells.join("; "));

/** Whether a line is part of the value of a label that is no heading, and so has no marked end. */
function followsLabel({ item = 0, text }: Line, label: Line, { field, values }: Statement): boolean {
  if (label.item) return item > label.item;
  return field === "status" || field === "history" || item > 0 || (values.length === 0 && !/\S[:：]\s/.test(text));
}

/** The value under a field's heading, and any other fields that stand with it. */
function sectionStatements(field: Field | "history", heading: Line, lines: Line[]): Statement[] {
  const own: Statement = { field, values: [], source: [...heading.source], whole: heading.whole };
  const others: Statement[] = [];
  for (const line of lines.slice(0, MAX_VALUES)) {
    const pairs = field === "history" ? [] : pairsOf([line]);
    const labelled = pairs.some((pair) => pair.field && pair.field !== "note");
    if (labelled || !(heading.level || followsLabel(line, heading, own))) {
      others.push(...pairs);
      continue;
    }
    own.values.push(...(line.rows ? rowsOf(line).slice(0, MAX_VALUES) : [line.text.replace(/^[:：]\s*/, "")]));
    own.source.push(...line.source);
    own.whole &&= line.whole && !line.rows;
  }
  return [own, ...others];
}

const straysIn = (lines: Line[]) => pairsOf(lines.slice(0, MAX_VALUES)).map((pair) => ({ ...pair, stray: true }));

function statementsIn({ name, heading, lines, nested }: Part, index: number): Statement[] {
  if (name === "metadata" || !heading) return pairsOf(lines);
  if (name === "links")
    return pairsOf(lines).map((pair) => ({ ...pair, stray: !pair.field || !(pair.field in LINKS) }));
  if (name && name !== "context" && name !== "decision")
    return sectionStatements(name, heading, lines).map((found) => ({ ...found, stray: nested }));

  // Some put their fields under a subtitle, or with the decision.
  const mayHoldFields = name === "decision" || (index === 1 && !name);
  const inHeadings = pairsOf(lines.filter(({ level }) => level));
  return [...inHeadings, ...straysIn(mayHoldFields ? lines.filter(({ level }) => !level) : [])];
}

export function statementsOf(parts: Part[]): Statement[] {
  // What follows a rule, with no heading of its own, is a footer and no part of the section above.
  const footer = new Set(parts.slice(1).flatMap(({ lines }) => lines.filter(({ afterRule }) => afterRule)));
  const found = parts
    .slice(0, MAX_PARTS)
    .flatMap((part, index) => statementsIn({ ...part, lines: part.lines.filter((line) => !footer.has(line)) }, index));
  return [...found, ...straysIn([...footer])];
}
