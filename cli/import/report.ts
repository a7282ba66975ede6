import { counted } from "../../common/counted.ts";
import type { ImportOutcome } from "../generated.ts";
import { oneLine, paint } from "../terminal.ts";

/** What became of one file or row. */
export interface Item {
  path: string;
  outcome: ImportOutcome | "skipped";
  id: string | null;
  warnings: string[];
  error: string | null;
  /** For the summary: it was read, and names no fact sheet. */
  bare?: boolean;
  project?: string | null;
}

export const failed = (path: string, error: string): Item => ({
  path,
  outcome: "failed",
  id: null,
  warnings: [],
  error,
});

export const skipped = (path: string, why: string): Item => ({
  path,
  outcome: "skipped",
  id: null,
  warnings: [why],
  error: null,
});

export const wentWrong = ({ outcome }: Item) => outcome === "failed" || outcome === "conflict";

export function* reportJson(items: Item[]) {
  yield '{"files":[';
  for (const [index, { bare, project, ...item }] of items.entries())
    yield `${index > 0 ? "," : ""}${JSON.stringify(item)}`;
  yield "]}\n";
}

const COLOURS = {
  created: paint.green,
  updated: paint.green,
  unchanged: paint.dim,
  skipped: paint.dim,
  conflict: paint.red,
  failed: paint.red,
};

export function* reportText(items: Item[]) {
  const indent = " ".repeat(13);
  for (const { outcome, path, error, warnings } of items) {
    yield `${COLOURS[outcome](outcome.padEnd(9))}  ${oneLine(path)}\n`;
    if (error) yield `${indent}${oneLine(error)}\n`;
    for (const warning of warnings) yield `${indent}${paint.yellow(oneLine(warning))}\n`;
  }
  const counts = Object.keys(COLOURS).map(
    (outcome) => `${items.filter((item) => item.outcome === outcome).length} ${outcome}`,
  );
  const bare = items.filter((item) => item.bare && !wentWrong(item)).length;
  const advice = bare > 0 ? ", so a search by system misses them. --fact-sheet NAME adds one" : "";
  const projects = [...new Set(items.flatMap(({ project }) => project ?? []))].map(oneLine);
  yield "\n";
  if (projects.length > 0) yield `Project: ${projects.join(", ")}\n`;
  yield `${counts.join(", ")}.\n`;
  yield `${counted(bare, "entry has", "entries have")} no fact sheet${advice}.\n`;
}
