import { createHash, randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { badInput, Failure, quote } from "../../common/failure.ts";
import type { CreateEntryInput, UpdateEntryInput } from "../generated.ts";
import { type Store, write } from "../store/engine.ts";
import { type Entry, entryById, insertEntry, removeEntry, replaceEntry } from "../store/entries.ts";
import { checkAuthor, checkDecision, checkFactSheets, checkTitle, ifGiven } from "./input.ts";
import { isUuid, requireEntry } from "./lookup.ts";

export function createEntry(store: Store, input: CreateEntryInput): Promise<Entry> {
  const id = input.id?.toLowerCase() ?? randomUUID();
  if (!isUuid(id)) throw badInput(`id must be a UUID, not ${quote(id)}. Leave it out to have one made.`);
  const fields = {
    author: checkAuthor(input.author),
    title: checkTitle(input.title),
    decision: checkDecision(input.decision),
    factSheets: checkFactSheets(input.factSheets),
    status: input.status,
  };
  const inputHash = createHash("sha256").update(JSON.stringify(fields)).digest("base64url");

  return write(store, async (store) => {
    const existing = await entryById(store, id);
    if (existing?.inputHash === inputHash) return existing;
    if (existing)
      throw new Failure("CONFLICT", `Entry ${id} was created from other input. Update it, or use a new id.`);
    const now = new Date().toISOString();
    return insertEntry(store, { id, created: now, lastEdited: now, ...fields, inputHash });
  });
}

export function updateEntry(store: Store, id: string, input: UpdateEntryInput): Promise<Entry> {
  return write(store, async (store) => {
    const before = await requireEntry(store, id);
    const after = {
      ...before,
      author: ifGiven(input.author, checkAuthor) ?? before.author,
      title: ifGiven(input.title, checkTitle) ?? before.title,
      decision: ifGiven(input.decision, checkDecision) ?? before.decision,
      factSheets: ifGiven(input.factSheets, checkFactSheets) ?? before.factSheets,
      status: input.status ?? before.status,
    };
    if (isDeepStrictEqual(before, after)) return before;
    after.lastEdited = new Date(Math.max(Date.now(), Date.parse(before.lastEdited) + 1)).toISOString();
    await replaceEntry(store, before, after);
    return after;
  });
}

export function deleteEntry(store: Store, id: string): Promise<string> {
  return write(store, async (store) => {
    const entry = await requireEntry(store, id);
    await removeEntry(store, entry.seq);
    return entry.id;
  });
}
