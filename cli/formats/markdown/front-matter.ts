import { parse } from "yaml";
import { fieldOf } from "../labels.ts";
import type { Statement } from "./statement.ts";

const FENCE = /^(?:---|\+\+\+|\.\.\.)\s*$/;
const KEY = /^["']?(\p{L}[\p{L}\d_ -]{0,60})["']?[:：=]/u;

/** What goes beyond these is kept as text. */
const MAX_ENTRIES = 50;
const MAX_ENTRY = 2000;

function textsIn(value: unknown): string[] | undefined {
  if (typeof value === "string") return [value];
  if (!Array.isArray(value)) return undefined;
  const items = value.map((item) => item?.name ?? item);
  return items.every((item) => typeof item === "string") ? items : undefined;
}

/** Each entry is parsed alone, so that one invalid value, which is then taken as written, spoils no other. */
function valuesOf(written: string): string[] {
  const asWritten = written.split("\n").map((line) => line.replace(/^\s*- /, ""));
  if (!/["'[#>|\n]/.test(written.trim())) return asWritten;
  try {
    return textsIn(parse(`key: ${written}`, { schema: "failsafe", logLevel: "error" }).key) ?? asWritten;
  } catch {
    return asWritten;
  }
}

/** The entries of a file's front matter, and the line at which its Markdown starts. */
export function frontMatterOf(lines: string[]): { statements: Statement[]; end: number } {
  const open = lines.findIndex((line) => line.trim());
  const close = FENCE.test(lines[open] ?? "") ? lines.findIndex((line, at) => at > open && FENCE.test(line)) : -1;
  const inside = lines.slice(open + 1, Math.max(close, 0));
  // A file may also open with a rule, and have another further down.
  if (!inside.some((line) => KEY.test(line)) || inside.some((line, at) => /^#{2,6} /.test(line) && !inside[at - 1]))
    return { statements: [], end: 0 };

  const starts = inside.flatMap((line, at) =>
    (at === 0 && line.trim()) || KEY.test(line) || line.startsWith("#") ? at : [],
  );
  const statements = starts.map((start, nth): Statement => {
    const entry = inside.slice(start, starts[nth + 1]);
    const [label = "", key = ""] = KEY.exec(entry[0] ?? "") ?? [];
    const written = entry.join("\n").slice(label.length);
    const field = nth < MAX_ENTRIES && written.length <= MAX_ENTRY ? fieldOf(key) : undefined;
    const values = field ? valuesOf(written).map((value) => value.trim()) : [];
    return {
      field,
      values: values.filter(Boolean),
      source: [open, close, ...entry.map((_, offset) => open + 1 + start + offset)],
      whole: !/\s#\s/.test(written),
    };
  });
  return { statements, end: close + 1 };
}
