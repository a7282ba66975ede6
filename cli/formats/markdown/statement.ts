import { type Field, fieldOf } from "../labels.ts";
import type { Line } from "./lines.ts";

/** One thing that a file says about itself, in whatever form. */
export interface Statement {
  /** "note" is a line without a label. Left out for a label that names no field. */
  field?: Field | "history" | "note";
  /** As inline Markdown, one for each line or item. */
  values: string[];
  /** The lines that exist for its sake. Statements may share some, such as a table's header. */
  source: number[];
  /** False when those lines hold more than the label and values. */
  whole: boolean;
  /** Found in the running text, so it counts only when nothing else gives the field. */
  stray?: boolean;
}

const MAX_ROWS = 50;

const BREAK = /<br\s*\/?>/i;
const LABELLED = /^([^:：]{1,80})[:：](?!\/\/)(.*)$/s;
const MARKED = /^[^\p{L}*_【]{0,4}(?:\*\*|__|【)([^*_】]{1,80})(?:\*\*|__|】)(.+)$/su;
const DASHED = /^([^\t]{1,30}?)(?:\t| [-–—|=] | {2})(.+)$/s;
const BADGE = /shields\.io\/badge\/([^-/\s]{1,30})-([^-\s]{1,80})-/;

/** Where the next field on the same line starts. */
const NEXT_FIELD =
  /<br\s*\/?>|(?:\s[|·•/—–-]\s|[｜　,;]|\s\s)(?=\s?[*_]{0,2}\p{L}[\p{L} -]{0,24}[*_]{0,2}[:：])|\s(?=\*\*[^*]{1,30}(?::\*\*|\*\*:))/iu;

/** Without what is left of a label's emphasis, or a line's hard break. */
const tidy = (value: string) => value.replace(/^[*_]{1,3}(?=\s|$)|^\*\*(?!.*\*\*)|\\$/g, "").trim();

const valuesOf = (text: string) => text.split(BREAK).map(tidy).filter(Boolean);

function pairOf(text: string): Pick<Statement, "field" | "values"> {
  for (const form of [LABELLED, MARKED, DASHED, BADGE]) {
    const [, label = "", value = ""] = form.exec(text) ?? [];
    // In "Superseded by [2](…): why", what comes before the colon is no label.
    const field = label && !/\p{L}.*\d|\]\(/u.test(label) && fieldOf(label.replace(/<[^<>]*>/g, ""));
    if (field) return { field, values: valuesOf(form === BADGE ? value.replace(/_|%20/g, " ") : value) };
  }
  return { field: "note", values: [text] };
}

/** The fields on one line, such as "**Status:** Accepted | **Date:** 2024-01-05". */
export function pairsIn({ text, source, whole }: Line): Statement[] {
  const [first = "", ...rest] = text.split(NEXT_FIELD).filter((part) => part.trim());
  const others = rest.map(pairOf);
  const pairs = others.some(({ field }) => field !== "note") ? [pairOf(first), ...others] : [pairOf(text)];
  return pairs.map((pair) => ({ ...pair, source, whole }));
}

/** Whether a line is plainly metadata, even if it is set as a heading. */
export const isField = (line: Line) =>
  pairsIn(line).some(({ field }) => field === "status" || field === "date" || field === "author");

/** The fields of a table with its labels on top, or on the left. */
export function pairsInTable({ rows = [], source: header }: Line): Statement[] {
  const [labels = [], values = []] = rows.map(({ cells }) => cells);
  const statement = (label: string, value: string, row: number, whole: boolean) => ({
    field: fieldOf(label),
    values: valuesOf(value),
    source: [...header, row],
    whole,
  });

  if (labels.filter((label) => fieldOf(label)).length > 1 || labels.length === 1) {
    // With more rows, it is a list of other records.
    const row = rows.length === 2 ? rows[1] : undefined;
    if (row) return labels.map((label, column) => statement(label, values[column] ?? "", row.source, true));
  }
  return rows.flatMap(({ cells: [label = "", value = "", ...more], source }, index) => {
    if (index === 0 && (!fieldOf(label) || /^\W*value\W*$/i.test(value) || fieldOf(value))) return [];
    if (index >= MAX_ROWS) return statement("", value, source, false);
    const first = statement(label, value, source, !more.some(Boolean));
    // A form may set two fields side by side.
    const [nextLabel = "", nextValue = ""] = more;
    return more.length === 2 && fieldOf(nextLabel) ? [first, statement(nextLabel, nextValue, source, false)] : first;
  });
}

/** The values that a file's metadata gives for a field. */
export const valuesFor = (statements: Statement[], wanted: Statement["field"]) =>
  statements.flatMap(({ field, stray, values }) => (field === wanted && !stray ? values : []));
