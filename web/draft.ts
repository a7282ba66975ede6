import { applyPatch, createPatch, structuredPatch } from "diff";
import type { WholeFragment } from "./generated.ts";
import { stateOf } from "./parts/basics.tsx";
import type { Change } from "./parts/changes.tsx";

export const OUTLINE = "## Context\n\n\n\n## Decision\n\n\n\n## Consequences\n\n";

const LISTS = ["factSheets", "supersedes", "amends", "relatesTo"] as const;

export interface Fields {
  title: string;
  author: string;
  project: string;
  decision: string;
  factSheets: string[];
  supersedes: string[];
  amends: string[];
  relatesTo: string[];
}

/** What is being written, and what it started from. */
export interface Draft {
  id: string;
  mine: Fields;
  base: Fields;
  /** Of the entry that `base` is from; undefined for a new one. */
  lastEdited?: string;
  /** Whether that entry was in force, proposed or retired. */
  state?: string;
  reason?: string;
}

export function fieldsOf(entry: WholeFragment): Fields {
  const refs = (links: { ref: string }[]) => links.map(({ ref }) => ref);
  return {
    title: entry.title,
    author: entry.author,
    project: entry.project ?? "",
    // A text area has only line feeds.
    decision: entry.decision.replaceAll("\r\n", "\n"),
    factSheets: entry.factSheets,
    supersedes: refs(entry.supersedes),
    amends: refs(entry.amends),
    relatesTo: refs(entry.relatesTo),
  };
}

/** The fields of `after` that differ from `before`. */
export const difference = (before: Fields, after: Fields): Partial<Fields> =>
  Object.fromEntries(
    Object.entries(after).filter(
      ([field, value]) => JSON.stringify(value) !== JSON.stringify(before[field as keyof Fields]),
    ),
  );

export const changesBetween = (before: Fields, after: Fields): Change[] =>
  Object.entries(difference(before, after)).map(([field, to]) => {
    const diff = field === "decision" && createPatch("", before.decision, after.decision, "", "", { timeout: 1000 });
    return diff ? { field, diff } : { field, from: before[field as keyof Fields], to };
  });

/** Carries the person's changes over to a newer version. Where both changed the same, theirs is in `overruled`. */
export function rebase(draft: Draft, entry: WholeFragment): { draft: Draft; overruled: string[] } {
  const base = fieldsOf(entry);
  const [mine, theirs] = [difference(draft.base, draft.mine), difference(draft.base, base)];
  const patch =
    mine.decision &&
    theirs.decision &&
    structuredPatch("", "", draft.base.decision, mine.decision, "", "", { context: 1, timeout: 1000 });
  const merged = patch && mine.decision !== base.decision && applyPatch(base.decision, patch);
  const result = { ...base, ...mine, ...(merged && { decision: merged }) };
  for (const list of LISTS) {
    const [was, own] = [draft.base[list], draft.mine[list]];
    result[list] = [...new Set([...base[list], ...own])].filter(
      (item) => !was.includes(item) || (own.includes(item) && base[list].includes(item)),
    );
  }
  return {
    draft: { ...draft, base, mine: result, lastEdited: entry.lastEdited, state: stateOf(entry) },
    overruled: (["title", "author", "project", "decision"] as const).filter(
      (field) => field in theirs && result[field] !== base[field] && !(field === "decision" && merged),
    ),
  };
}

/** `crypto.randomUUID` is missing on plain HTTP. */
export const newId = () =>
  "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () =>
    ((crypto.getRandomValues(new Uint8Array(1))[0] ?? 0) % 16).toString(16),
  );
