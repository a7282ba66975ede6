import { Failure, quote } from "../../common/failure.ts";
import type { RenameFactSheetInput } from "../generated.ts";
import type { Store } from "../store/engine.ts";
import { entriesBySeq } from "../store/entries.ts";
import { carriersOf, factSheetNames, isKnownFactSheet } from "../store/fact-sheets.ts";
import { fold } from "../store/fold.ts";
import { type Edit, edit, type Writer } from "./edit.ts";
import { checkFactSheet, checkFactSheets } from "./input.ts";
import { byLikeness, looksLike } from "./near.ts";
import { saveFields } from "./save.ts";

/** A second spelling hides an entry from `governs`, so a write that brings one in says so. Call it before saving. */
export async function noteNearNames({ store, notes }: Edit, names: string[], replaced: string[] = []) {
  let existing: string[] | undefined;
  for (const name of names) {
    if (await isKnownFactSheet(store, fold(name))) continue;
    existing ??= await factSheetNames(store);
    const near: string[] = [];
    for (const other of existing.filter(looksLike(name)).slice(0, 3)) {
      // A misspelling that this very write mends is about to be gone.
      const mended =
        replaced.includes(other) && !names.includes(other) && (await carriersOf(store, fold(other))).length === 1;
      if (!mended) near.push(quote(other));
    }
    if (near.length === 0) continue;
    notes.push(
      `The fact sheet ${quote(name)} is new, and close to the existing ${near.join(" and ")}. If they are the same, use the existing name.`,
    );
  }
}

export async function unknownFactSheet(store: Store, name: string): Promise<string> {
  const near = byLikeness(name, await factSheetNames(store)).filter(({ unlikeness }) => unlikeness <= 0.6);
  const offer = near.slice(0, 5).map(({ name }) => quote(name));
  return `No entry carries the fact sheet ${quote(name)}.${offer.length > 0 ? ` The nearest names are ${offer.join(", ")}.` : ""}`;
}

export function renameFactSheet(writer: Writer, input: RenameFactSheetInput): Promise<number> {
  const [from, to] = [checkFactSheet("from", input.from), checkFactSheet("to", input.to)];
  const reason = input.reason?.trim() || `Fact sheet ${quote(from)} renamed to ${quote(to)}`;

  return edit(writer, { ...input, reason }, async (edit) => {
    const carriers = await carriersOf(edit.store, fold(from));
    if (carriers.length === 0) throw new Failure("NOT_FOUND", await unknownFactSheet(edit.store, from));
    let changed = 0;
    for (const seq of carriers) {
      for (const entry of await entriesBySeq(edit.store, [seq])) {
        const factSheets = checkFactSheets(entry.factSheets.map((name) => (fold(name) === fold(from) ? to : name)));
        if ((await saveFields(edit, entry, { factSheets })) !== entry) changed++;
      }
    }
    return changed;
  });
}
