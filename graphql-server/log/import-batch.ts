import { Failure } from "../../common/failure.ts";
import type { ImportOptions, ImportResult } from "../generated.ts";
import type { Entry } from "../store/entries.ts";
import { fold } from "../store/fold.ts";
import { linksOf } from "../store/links.ts";
import { type Edit, edit, type Writer } from "./edit.ts";
import { refOf } from "./lookup.ts";
import { saveChange } from "./save.ts";
import { replacedBy, settleStandings } from "./standing.ts";

export type Verdict = Pick<ImportResult, "outcome"> & Partial<ImportResult>;

class DryRun extends Error {
  constructor(readonly results: ImportResult[]) {
    super("rolled back");
  }
}

/** Imports items in one transaction. `work` must refuse an item before it writes, so that the others can go on. */
export async function importBatch<Item>(
  writer: Writer,
  items: Item[],
  { dryRun }: ImportOptions,
  work: (edit: Edit, item: Item) => Promise<Verdict>,
) {
  try {
    return await edit(writer, { reason: "Imported" }, async (edit) => {
      const results: ImportResult[] = [];
      for (const item of items) {
        const verdict = await work(edit, item).catch((error) => ({
          outcome: "failed" as const,
          error: refusal(error),
        }));
        results.push({ linked: false, warnings: [], ...verdict });
      }
      if (dryRun) throw new DryRun(results);
      return results;
    });
  } catch (error) {
    if (error instanceof DryRun) return error.results;
    throw error;
  }
}

/** The message of a broken rule. A fault goes on up, and ends the transaction. */
export function refusal(error: unknown): string {
  if (error instanceof Failure) return error.message;
  throw error;
}

/** Warns where a file differs in a field that an import does not change in an existing entry. */
export function notApplied(entry: Entry, stated: Partial<Pick<Entry, "project" | "number" | "created">>): string[] {
  const differing = (["project", "number", "created"] as const).filter(
    (field) => stated[field] !== undefined && fold(String(stated[field])) !== fold(String(entry[field])),
  );
  return differing.map((field) => `Its ${field} differs from that of ${refOf(entry)}, which keeps its own.`);
}

export const BOTH_CHANGED = "The file and the entry have both changed. Add --overwrite to let the file win.";

/** Gives an entry the fields of its file. Unlike a caller's, they may say Superseded, or Current despite a successor. */
export async function saveImported(edit: Edit, before: Entry, entry: Entry): Promise<Entry> {
  const links = await linksOf(edit.store, before.seq);
  const reworded = before.editedSinceApproval || entry.title !== before.title || entry.decision !== before.decision;
  const after: Entry = {
    ...entry,
    standing: entry.standing === "Current" && links.supersededBy.length > 0 ? "Superseded" : entry.standing,
    editedSinceApproval: reworded && before.status === "Approved" && entry.status === "Approved",
  };
  const saved = await saveChange(edit, { entry: before, links }, { entry: after, links });
  await settleStandings(edit, saved, replacedBy(before, links), replacedBy(saved, links));
  return saved;
}
