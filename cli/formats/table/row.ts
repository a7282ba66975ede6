import { quote } from "../../../common/failure.ts";
import type { Draft, Reading, Reference } from "../draft.ts";
import { isNothing, referencesIn } from "../references.ts";
import { stateOf } from "../state.ts";
import { isFilled, oneLine, splitList } from "./cells.ts";
import { type DateOrder, readDate } from "./date-column.ts";
import type { Column, Role } from "./header.ts";

export type Cell = Column & { text: string };

const LINKS = ["supersedes", "supersededBy", "amends", "amendedBy", "relatesTo"] as const;

const MAX_NUMBER = 999_999_999;

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const PREFIX = /^[\p{L}#°. _-]{0,20}/u;
const REF = /^(?:(?<project>.+)\/)?ADR-(?<number>\d{1,9})$/;
const TIMESTAMP = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z$/;

/** A whole number in any format that a spreadsheet gives it: 007, 7.0, 1,007 or 1.007E+03. */
function numberIn(cell: string): number | undefined {
  const text = cell.normalize("NFKC").replace(/^([1-9])[,. '’](\d{3})(?![\de])/i, "$1$2");
  if (!/^\d+(?:[.,]0{0,2}|(?:[.,]\d+)?e\+?\d+)?$/i.test(text)) return undefined;
  const number = Number(text.replace(",", "."));
  return Number.isInteger(number) && number <= MAX_NUMBER ? number : undefined;
}

function identityOf(cells: string[], warnings: string[]): Pick<Draft, "id" | "number"> {
  const id = cells.find((cell) => UUID.test(cell))?.toLowerCase();
  const others = cells.filter((cell) => !UUID.test(cell));
  const number = others.map((cell) => numberIn(cell.replace(PREFIX, ""))).find((found) => found !== undefined);
  if (others[0] && number === undefined)
    warnings.push(`${quote(others[0])} is not a number such as 7 or ADR-7, and is left out.`);
  return { id, number };
}

function stateFrom(status: string, standing: string, warnings: string[]): Pick<Draft, "state" | "approved"> {
  const read = (text: string) => {
    const state = stateOf(text);
    if (!state) warnings.push(`The status ${quote(text)} is not one that ADL knows.`);
    return state ?? "unknown";
  };
  const state = status ? read(status) : undefined;
  const refined = /^(?:current)?$/i.test(standing) ? undefined : read(standing);
  if (refined === undefined || refined === "accepted") return { state: state ?? refined };
  const neverApproved = state === "proposed" && (refined === "deprecated" || refined === "superseded");
  return neverApproved ? { state: refined, approved: false } : { state: refined };
}

function linksIn(text: string, kind: Reference["kind"], exported: boolean): Reference[] {
  const ref = exported ? REF.exec(text)?.groups : undefined;
  if (ref) return [{ kind, text, number: Number(ref.number), project: ref.project }];
  if (UUID.test(text)) return [{ kind, text, id: text.toLowerCase() }];
  const number = numberIn(text);
  if (number !== undefined) return [{ kind, text, number }];
  return referencesIn(text, kind);
}

function decisionOf(cells: Cell[], exported: boolean): string {
  const tidy = (text: string) => (exported ? text : text.replace(/\r\n?/g, "\n").trim());
  const filled = cells.filter(({ text }) => isFilled(text));
  return [
    ...filled.filter(({ role }) => role === "decision").map(({ text }) => tidy(text)),
    ...filled.filter(({ role }) => !role).map(({ name, text }) => `## ${name}\n\n${tidy(text)}`),
  ].join("\n\n");
}

/** An export's cells are taken as they are. Those that people typed are tidied. */
export function readRow(cells: Cell[], order: DateOrder, exported: boolean): Reading {
  const says = ({ role, text }: Cell) =>
    exported || role === "title" || role === "status" ? isFilled(text) : !isNothing(text.trim());
  const all = (role: Role) => cells.filter((cell) => cell.role === role && says(cell)).map(({ text }) => text);
  const lines = (role: Role) => all(role).map((text) => (exported ? text : oneLine(text)));
  const one = (role: Role) => lines(role)[0] ?? "";

  const title = one("title");
  if (!title) {
    const written = cells.filter(({ text }) => isFilled(text));
    return written.length > 2 || one("decision")
      ? { failed: "The row has no title. Give it one, or delete the row." }
      : { skipped: "The row has no title and no decision." };
  }

  const day = readDate(one("date"), order);
  if ("failed" in day) return day;
  const warnings: string[] = [];
  if (one("date") && !day.date) warnings.push(`${quote(one("date"))} is not a date. Write it as YYYY-MM-DD.`);
  const decision = decisionOf(cells, exported);
  if (!decision) warnings.push("The row has no text, so its title is used as the decision.");

  const authors = exported ? all("author") : all("author").flatMap(splitList).map(oneLine);
  const draft: Draft = {
    ...identityOf([...lines("number"), ...lines("id")], warnings),
    title,
    decision: decision || title,
    author: [...new Set(authors)].join(", ") || undefined,
    date: exported && day.date && TIMESTAMP.test(one("date")) ? one("date") : day.date,
    ...stateFrom(one("status"), one("standing"), warnings),
    factSheets: cells.some(({ role }) => role === "factSheets") ? all("factSheets").flatMap(splitList) : undefined,
    project: one("project") || (exported ? null : undefined),
    checksum: (exported && one("checksum")) || undefined,
    references: [
      ...referencesIn(one("status")),
      ...LINKS.flatMap((kind) =>
        all(kind)
          .flatMap(splitList)
          .flatMap((text) => linksIn(text, kind, exported)),
      ),
    ],
    warnings,
  };
  return { draft };
}
