import type { Statement } from "./statement.ts";

/** A file's lines, less those that hold only captured statements, and less the gaps that they would leave. */
export function remainderOf(lines: string[], statements: Statement[], captured: Set<Statement>): string {
  const isGone = (statement: Statement) => statement.whole && captured.has(statement);
  const dropped = new Set(statements.filter(isGone).flatMap(({ source }) => source));
  for (const statement of statements) if (!isGone(statement)) for (const line of statement.source) dropped.delete(line);

  const kept: string[] = [];
  let inGap = true;
  for (const [index, line] of lines.entries()) {
    if (dropped.has(index)) inGap = !kept.at(-1)?.trim();
    else if (!inGap || line.trim()) {
      kept.push(line);
      inGap = false;
    }
  }
  return kept.join("");
}
