import { once } from "node:events";
import { createInterface } from "node:readline/promises";
import colours from "picocolors";
import stringWidth from "string-width";

/** Follows NO_COLOR and TERM, and is off for a pipe. */
export const paint = colours.createColors(process.stdout.isTTY === true && process.stdout.hasColors());

/** Users' text with every character that could steer a terminal, or reorder a line, spelled out. */
export const harmless = (text: string) =>
  text
    .replace(/\r\n?/g, "\n")
    .replace(
      /(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );

export const oneLine = (text: string) => harmless(text).replace(/\s+/g, " ");

/** Writes to stdout, no faster than it is read. */
export async function print(text: string) {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

export function shorten(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  let kept = "";
  for (const character of text) {
    if (stringWidth(kept + character) >= width) break;
    kept += character;
  }
  return `${kept}…`;
}

/** Aligned columns, for wide characters too. */
export function table(rows: string[][]): string {
  const widths = rows.reduce<number[]>(
    (most, row) => row.map((cell, column) => Math.max(most[column] ?? 0, stringWidth(cell))),
    [],
  );
  const pad = (cell: string, column: number) => cell + " ".repeat((widths[column] ?? 0) - stringWidth(cell));
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

/** Shows a count that ticks in place on a terminal's stderr, once the work turns out to be long. */
export async function withProgress<T>(label: string, work: (tick: () => number) => Promise<T>): Promise<T> {
  let done = 0;
  const show = (text: string) => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`);
  const timer = setInterval(() => show(`${label}${done > 0 ? `: ${done}` : "…"}`), 250);
  try {
    return await work(() => ++done);
  } finally {
    clearInterval(timer);
    show("");
  }
}

export async function confirm(question: string): Promise<boolean> {
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await prompt.question(`${question} [y/N] `).catch(() => "");
  prompt.close();
  return /^y(es)?$/i.test(answer.trim());
}
