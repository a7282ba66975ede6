import { badInput, quote } from "../../common/failure.ts";
import { fold } from "../store/fold.ts";

const MAX_FACT_SHEETS = 200;

export const count = (number: number) => number.toLocaleString("en-US");

/** Text that can be stored and returned unchanged. Its length is counted in code points. */
export function checkText(field: string, text: string, max: number): string {
  if (text.includes("\0")) throw badInput(`${field} contains a NUL character. Remove it.`);
  if (!text.isWellFormed())
    throw badInput(`${field} contains an unpaired surrogate, which is half a character. Remove it.`);
  const length = text.length > max ? [...text].length : text.length;
  if (length > max) throw badInput(`${field} has ${count(length)} characters; shorten it to at most ${count(max)}.`);
  return text;
}

function requiredText(field: string, text: string, max: number) {
  if (text.trim() === "") throw badInput(`${field} must not be blank.`);
  return checkText(field, text, max);
}

export const isUuid = (text: string) => /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text);

export function checkId(id: string): string {
  if (!isUuid(id)) throw badInput(`id must be a UUID, not ${quote(id)}. Leave it out to have one made.`);
  return id.toLowerCase();
}

export const checkAuthor = (author: string) => requiredText("author", author.trim(), 1000);
export const checkTitle = (title: string) => requiredText("title", title.trim(), 500);
export const checkDecision = (decision: string) => requiredText("decision", decision, 500_000);

export const checkFactSheet = (field: string, name: string) => requiredText(field, name.trim(), 500);

/** Trimmed text, or null for none. */
export const optionalText = (field: string, text: string | null | undefined, max: number) =>
  checkText(field, text?.trim() ?? "", max) || null;

export function checkProject(project: string | null | undefined): string | null {
  if (project?.includes("/"))
    throw badInput(`project must not contain "/", which ends it in a ref: ${quote(project)}.`);
  return optionalText("project", project, 200);
}

/** A date or a timestamp, as the store writes times. Without an offset it is in UTC. */
export function checkTime(field: string, given: string): string {
  const form = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+ -]\d\d:?\d\d)?)?$/i;
  const [, day, time = "00:00", offset = "Z"] = form.exec(given.trim()) ?? [];
  // A plus sign arrives as a space when a query string was not encoded. Date would turn 30 February into 2 March.
  const parsed = new Date(`${day}T${time}${offset.replace(" ", "+")}`).toJSON();
  if (parsed?.length === 24 && new Date(String(day)).toJSON().startsWith(String(day))) return parsed;
  throw badInput(
    `${field} must be a date or timestamp such as 2026-01-23 or 2026-01-23T10:00:00Z, not ${quote(given)}.`,
  );
}

export function checkFactSheets(names: readonly string[]): string[] {
  const kept = new Map<string, string>();
  for (const given of names) {
    const name = checkText("A name in factSheets", given.trim(), 500);
    if (name && !kept.has(fold(name))) kept.set(fold(name), name);
  }
  if (kept.size > MAX_FACT_SHEETS)
    throw badInput(`factSheets has ${count(kept.size)} names; give at most ${MAX_FACT_SHEETS}.`);
  return [...kept.values()];
}

/** A search term, or undefined for a blank one. Spaces around a term are part of it. */
export const checkTerm = (field: string, term: string | null | undefined) =>
  term?.trim() ? checkText(field, term, 1000) : undefined;

export function checkPageSize(first: number): number {
  if (first < 1 || first > 1000) throw badInput(`first must be from 1 to 1,000, not ${first}.`);
  return first;
}

/** Checks an optional value; null means not given. */
export const ifGiven = <T, R>(value: T | null | undefined, check: (value: T) => R) =>
  value === null || value === undefined ? undefined : check(value);
