import { Failure, quote } from "../../common/failure.ts";
import type { Store } from "../store/engine.ts";
import { type Entry, entryById } from "../store/entries.ts";

export const isUuid = (text: string) => /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text);

export async function findEntry(store: Store, given: string): Promise<Entry | undefined> {
  const id = given.trim().toLowerCase();
  return isUuid(id) ? entryById(store, id) : undefined;
}

export async function requireEntry(store: Store, given: string): Promise<Entry> {
  const entry = await findEntry(store, given);
  if (!entry) throw new Failure("NOT_FOUND", `Entry ${quote(given)} not found. List or search the log for its id.`);
  return entry;
}
