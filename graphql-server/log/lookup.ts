import { badInput, Failure, quote } from "../../common/failure.ts";
import type { QueryEntriesBySourceArgs } from "../generated.ts";
import type { Store } from "../store/engine.ts";
import { type Entry, entriesByNumber, entryById, type Head, headsBySource } from "../store/entries.ts";
import { nearestNumbers, projectKey } from "../store/projects.ts";
import { checkProject, checkText, isUuid } from "./input.ts";

type Numbered = Pick<Head, "project" | "number">;

export const refOf = ({ project, number }: Numbered) => `${project ? `${project}/` : ""}ADR-${number}`;

/** An entry as a message names it. */
export const labelOf = (entry: Numbered & { title: string }) => `${refOf(entry)} ${quote(entry.title)}`;

export function parseRef(text: string): Numbered | undefined {
  const [, project, number] = /^(?:([^/\0]{1,400})\/)?ADR[- ]?(\d{1,9})$/i.exec(text.trim()) ?? [];
  return number ? { project: project?.trim() ?? null, number: Number(number) } : undefined;
}

/** The entry with this id or ref. */
export async function findEntry(store: Store, given: string): Promise<Entry | undefined> {
  const id = given.trim().toLowerCase();
  if (isUuid(id)) return entryById(store, id);
  const ref = parseRef(given);
  const entries = ref ? await entriesByNumber(store, ref.project, ref.number) : [];
  if (entries.length <= 1) return entries[0];
  const candidates = entries.map(({ id, title }) => `${id} ${quote(title)}`).join(", ");
  throw badInput(`${quote(given)} fits ${entries.length} entries. Use the id of one: ${candidates}.`);
}

export async function requireEntry(store: Store, given: string): Promise<Entry> {
  const entry = await findEntry(store, given);
  if (!entry) throw new Failure("NOT_FOUND", await notFound(store, given));
  return entry;
}

export async function notFound(store: Store, given: string): Promise<string> {
  const ref = parseRef(given) ?? parseRef(`ADR-${given.replace("#", "")}`);
  const near = ref ? await nearestNumbers(store, ref.project, ref.number, 5) : [];
  const advice =
    near.length > 0 ? `The nearest are ${near.map(labelOf).join(", ")}.` : "List or search the log for its id.";
  return `Entry ${quote(given)} not found. ${advice}`;
}

export const sameProject = (a: string | null, b: string | null) => projectKey(a) === projectKey(b);

export function entriesFrom(store: Store, { project, sources }: QueryEntriesBySourceArgs): Promise<Head[]> {
  if (sources.length > 1000) throw badInput(`sources has ${sources.length} items; give at most 1,000.`);
  return headsBySource(
    store,
    checkProject(project),
    sources.map((source) => checkText("A source", source, 4000)),
  );
}
