import { counted } from "../../common/counted.ts";
import { quote } from "../../common/failure.ts";
import type { Store } from "../store/engine.ts";
import { isKnownFactSheet } from "../store/fact-sheets.ts";
import { fold } from "../store/fold.ts";
import { type Criteria, countMatches, newestMatches } from "../store/search.ts";
import { projectTallies } from "../store/tallies.ts";
import { unknownFactSheet } from "./fact-sheets.ts";
import { byLikeness } from "./near.ts";

export const retiredNote = (count: number) =>
  `${counted(count, "match is", "matches are")} no longer Current. Add standing "Current" to leave out superseded, deprecated and rejected entries.`;

/** What may bear on a system besides the entries that govern it, so that an empty answer is not taken for an all-clear. */
export async function governsNotes(store: Store, name: string, project?: string): Promise<string[]> {
  const key = fold(name);
  const count = (criteria: Criteria) => countMatches(store, { ...criteria, project });
  const notes: string[] = [];

  if (project && (await newestMatches(store, { project }, 1)).length === 0) {
    const near = byLikeness(
      project,
      (await projectTallies(store)).map(({ name }) => name),
    ).slice(0, 5);
    const offer = near.length > 0 ? ` The nearest names are ${near.map(({ name }) => quote(name)).join(", ")}.` : "";
    return [`There is no project ${quote(project)}.${offer}`];
  }
  if (!(await isKnownFactSheet(store, key))) notes.push(await unknownFactSheet(store, name));
  else if ((await count({ governs: key })) === 0) {
    const retired = await count({ carries: key, retired: true });
    const once =
      retired > 0 ? ` ${counted(retired, "entry that does is", "entries that do are")} no longer Current.` : "";
    notes.push(`No entry in force carries ${quote(name)}${project ? " in this project" : ""}.${once}`);
  }

  const proposals = await count({ carries: key, status: "Proposed", standing: "Current" });
  if (proposals > 0) {
    notes.push(
      `${counted(proposals, "open proposal carries", "open proposals carry")} ${quote(name)}. Search with factSheets and status "Proposed".`,
    );
  }
  const mentions = await count({ onlyMentions: key, status: "Approved", standing: "Current" });
  if (mentions > 0) {
    notes.push(
      `${counted(mentions, "entry in force mentions", "entries in force mention")} ${quote(name)} without carrying it. Search for the name with query.`,
    );
  }
  return notes;
}
