import { badInput } from "../../common/failure.ts";
import type { InputMaybe, Standing, Status } from "../generated.ts";
import { entriesBySeq, type Head } from "../store/entries.ts";
import { type Links, linksOf, without } from "../store/links.ts";
import type { Edit } from "./edit.ts";
import { labelOf, refOf } from "./lookup.ts";
import { type State, saveFields } from "./save.ts";

/** The standing that an entry has after a caller's write. A new entry has no `before`. */
export function standingAfter(asked: InputMaybe<Standing> | undefined, status: Status, before?: State): Standing {
  if (asked === "Superseded") {
    throw badInput(
      "standing cannot be set to Superseded. Name the entry in its successor's supersedes, and approve that.",
    );
  }
  const successors = before?.links.supersededBy ?? [];
  if (before && asked === "Current" && successors.length > 0) {
    throw badInput(
      `${labelOf(before.entry)} cannot be Current while ${successors.map(labelOf).join(" and ")} supersedes it. Remove that link or withdraw that approval.`,
    );
  }
  const standing = asked ?? before?.entry.standing ?? "Current";
  checkPossible(status, standing, before?.entry);
  return standing;
}

export function checkPossible(status: Status, standing: Standing, entry?: Head) {
  if (standing !== "Rejected" || status !== "Approved") return;
  throw badInput(
    `${entry ? labelOf(entry) : "An entry"} cannot be both Approved and Rejected: Rejected needs the status Proposed. Retire an approved decision as Deprecated, or approve a rejected one with standing Current.`,
  );
}

/** The entries that this one has replaced. A proposal has replaced none yet. */
export const replacedBy = ({ status }: Pick<Head, "status">, links: Links) =>
  status === "Approved" ? links.supersedes : [];

/**
 * Carries a write of `successor` over to the entries that it replaced before, or replaces now. One that is left with no
 * successor becomes `released`.
 */
export async function settleStandings(
  edit: Edit,
  successor: Head,
  before: Head[],
  now: Head[],
  released: Standing = "Current",
) {
  async function become({ seq }: Head, standing: Standing, cause: string) {
    for (const entry of await entriesBySeq(edit.store, [seq])) {
      await saveFields({ ...edit, reason: [cause, edit.reason].filter(Boolean).join(": ") }, entry, { standing });
      edit.notes.push(`${labelOf(entry)} is now ${standing}: ${cause}.`);
    }
  }

  for (const target of without(now, before)) {
    if (target.standing === "Current") await become(target, "Superseded", `${refOf(successor)} supersedes it`);
  }
  for (const target of without(before, now)) {
    if (target.standing !== "Superseded" || (await linksOf(edit.store, target.seq)).supersededBy.length > 0) continue;
    const cause = released === "Current" ? "no longer supersedes it" : "superseded it and was deleted";
    await become(target, released, `${refOf(successor)} ${cause}`);
  }
}
