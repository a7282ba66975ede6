import type { Reference } from "../draft.ts";
import { referencesIn } from "../references.ts";
import { stateOf } from "../state.ts";
import { LINKS } from "../vocabulary.ts";
import type { Statement } from "./statement.ts";

const isKind = (field?: string): field is Reference["kind"] => field !== undefined && field in LINKS;

/** In running text, only a sentence about the record itself states a link. */
const OPENS_WITH_LINK =
  /^\P{L}*(?:this \w+ (?:is |was )?)?(?:partially )?(?:super[sc]e|replaces|amend|refine|relate)/iu;

const isWebPage = (file = "") => /^https?:/.test(file) && !/\.(?:md|markdown|txt)$/i.test(file);

function referencesOf({ field, values, stray }: Statement): Reference[] {
  if (isKind(field)) {
    // "Related" also lists tickets and web pages, and "Amended" may give a date.
    const isRecord = ({ kind, file, title, text }: Reference) =>
      title === text
        ? kind.startsWith("supersede") && !stray && !/\d{4}/.test(text)
        : kind !== "relatesTo" || !isWebPage(file);
    return values.flatMap((value) => referencesIn(value, field)).filter(isRecord);
  }
  if (field === "note")
    return values.flatMap((value) => (!stray || OPENS_WITH_LINK.test(value) ? referencesIn(value) : []));
  if (field !== "status") return [];
  return values.flatMap((value, index) => {
    if (/^\[ ?\]/.test(value)) return [];
    const found = referencesIn(value);
    // The successor may follow a word that is no link phrase, or stand on the next line.
    const isSuccessor =
      found.length === 0 &&
      index < 2 &&
      (index === 0 || /^(?:by\b|\[|adr)/i.test(value)) &&
      stateOf(values[0] ?? "") === "superseded";
    return isSuccessor
      ? referencesIn(value, "supersededBy").filter(({ title, text, file }) => title !== text && !isWebPage(file))
      : found;
  });
}

/** Each link that a file states, once. */
export function linksOf(statements: Statement[]): Reference[] {
  const keyOf = ({ kind, id, file, project, number, title }: Reference) =>
    `${kind} ${id ?? file ?? [project, number ?? title]}`;
  return [...new Map(statements.flatMap(referencesOf).map((reference) => [keyOf(reference), reference])).values()];
}
