import type { GetEntryQuery } from "../mcp-server/generated.ts";
import { harmless, oneLine, paint, shorten, table } from "./terminal.ts";

// Entries as people read them.

type Full = GetEntryQuery["existingEntry"];
type Revision = NonNullable<Full["history"]>["nodes"][number];

/** An entry as a tool returns it. */
export type Shown = Pick<
  Full,
  "id" | "ref" | "title" | "created" | "lastEdited" | "author" | "factSheets" | "status" | "standing"
> &
  Partial<Omit<Full, "history">> & { history?: Revision[] };

function state({ status, standing }: Shown) {
  if (standing !== "Current") return paint.red(standing);
  return status === "Approved" ? paint.green(status) : paint.yellow(status);
}

export const ENTRY_COLUMNS = ["REF", "STATE", "CREATED", "TITLE", "FACT SHEETS"].map((name) => paint.dim(name));

export function entryRow(entry: Shown): string[] {
  // A pipe gets whole values; a terminal, lines that mostly fit.
  const room = process.stdout.isTTY ? Math.max(45, process.stdout.columns - 45) : Infinity;
  const [title, sheets] = [oneLine(entry.title), oneLine(entry.factSheets.join("; "))];
  return [
    oneLine(entry.ref),
    state(entry),
    entry.created.slice(0, 10),
    shorten(title, room * 0.65),
    shorten(sheets, room * 0.35),
  ];
}

export function entryText(entry: Shown, withText: boolean): string {
  const links = (list: Shown["supersedes"]) => list?.map(({ ref, title }) => `${ref} ${title}`).join("; ");
  const facts = {
    "Superseded by": links(entry.supersededBy),
    "Amended by": links(entry.amendedBy),
    Supersedes: links(entry.supersedes),
    Amends: links(entry.amends),
    "Relates to": links(entry.relatesTo),
    "Fact sheets": entry.factSheets.join("; "),
    Author: entry.author,
    Created: entry.created,
    "Last edited": entry.lastEdited,
    Source: entry.source,
    Id: entry.id,
  };
  const remarks = [
    entry.standing !== "Current" && `was ${entry.status}`,
    entry.editedSinceApproval && "edited since approval",
  ];
  const rows = [
    [paint.dim("State"), [state(entry), ...remarks].filter(Boolean).join(", ")],
    ...Object.entries(facts).flatMap(([name, value]) => (value ? [[paint.dim(name), oneLine(value)]] : [])),
  ];
  const text = entry.section ? `## ${entry.section.heading}\n\n${entry.section.text}` : (entry.decision ?? "");
  const parts = [
    `${paint.bold(oneLine(`${entry.ref}  ${entry.title}`))}\n${table(rows)}`,
    withText && harmless(text).trimEnd(),
  ];
  return [...parts, ...(entry.history ?? []).map(revisionText)].filter(Boolean).join("\n\n");
}

function revisionText({ revision, at, editor, token, reason, changes }: Revision) {
  const head = [`Revision ${revision}`, at, editor, token && `token ${token}`, reason].filter(Boolean).join("  ");
  const lines = changes.map(({ field, from, to, diff }) =>
    diff
      ? harmless(diff).trimEnd().split("\n").slice(2).map(diffLine).join("\n")
      : oneLine(`${field}: ${JSON.stringify(from)} → ${JSON.stringify(to)}`),
  );
  return [paint.bold(oneLine(head)), ...lines].join("\n");
}

const diffLine = (line: string) =>
  line.startsWith("+") ? paint.green(line) : line.startsWith("-") ? paint.red(line) : line;
