import type { ImportOutcome } from "../generated.ts";
import { counted, oneLine, paint } from "../terminal.ts";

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

export const reportJson = (items: Item[]) => JSON.stringify({ files: items.map(({ bare, project, ...item }) => item) });

const COLOURS = {
  created: paint.green,
  updated: paint.green,
  unchanged: paint.dim,
  skipped: paint.dim,
  conflict: paint.red,
  failed: paint.red,
};

export function reportText(items: Item[]): string {
  const indent = " ".repeat(13);
  const lines = items.flatMap(({ outcome, path, error, warnings }) => [
    `${COLOURS[outcome](outcome.padEnd(9))}  ${oneLine(path)}`,
    ...(error ? [indent + oneLine(error)] : []),
    ...warnings.map((warning) => indent + paint.yellow(oneLine(warning))),
  ]);
  const counts = Object.keys(COLOURS).map(
    (outcome) => `${items.filter((item) => item.outcome === outcome).length} ${outcome}`,
  );
  const bare = items.filter((item) => item.bare && !wentWrong(item)).length;
  const advice = bare > 0 ? ", so a search by system misses them. --fact-sheet NAME adds one" : "";
  const projects = [...new Set(items.flatMap(({ project }) => project ?? []))].map(oneLine);
  return [
    ...lines,
    "",
    ...(projects.length > 0 ? [`Project: ${projects.join(", ")}`] : []),
    `${counts.join(", ")}.`,
    `${counted(bare, "entry has", "entries have")} no fact sheet${advice}.`,
  ].join("\n");
}
