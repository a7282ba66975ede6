import { distance } from "fastest-levenshtein";
import type { State } from "./draft.ts";
import { anyOf, phraseFinder } from "./phrases.ts";
import { LINKS, plain, QUALIFIERS, STATES } from "./vocabulary.ts";

const MAX_STATUS = 1000;

const statesIn = phraseFinder(STATES);
const NOT = new RegExp(anyOf(QUALIFIERS.not));
const NOT_AFTER = new RegExp(`^(?:\\s?\\?|: ?(?:no|false)\\b|(?: (?=[a-z]))?${anyOf(QUALIFIERS.notAfter)})`);
const PARTLY = new RegExp(anyOf(QUALIFIERS.partly));
const LATER = new RegExp(anyOf(QUALIFIERS.later), "g");
const CLAUSE_END = new RegExp(`[,;()。、—–\\n]|\\. | - | (?=${LATER.source})`);
const SUCCESSOR = new RegExp(anyOf(LINKS.supersededBy.filter((phrase) => phrase.includes(" "))));

/** "Ersetzt", "remplacé" and "取代" mean "superseded" alone, but "supersedes" with an object. */
const SUPERSEDES_ANOTHER = new RegExp(
  `(?<![被由][^,。]{0,40})${anyOf(LINKS.supersedes)}(?=了?[\\s:*]{0,4}(?:\\[|(?!(?:durch|von|am|seit|par|depuis|by|le \\d+)\\b)[a-z]|\\d{1,4}(?![\\d./-])))|を置き?換`,
  "g",
);

const SIGNS: Record<string, State> = { "✅": "accepted", "✔": "accepted", "❌": "rejected", "🚧": "proposed" };

/** Whether a status is a template's choice that nobody made, such as "proposed | accepted | rejected". */
function isChoice(text: string): boolean {
  const optionsBy = (separator: RegExp) => {
    const options = plain(text.slice(0, MAX_STATUS)).split(separator);
    return new Set(
      options.flatMap((option) => (/\d{4}-\d\d-/.test(option) ? [] : (statesIn(option)[0]?.meaning ?? []))),
    ).size;
  };
  return optionsBy(/[|/]| or /) > 1 || optionsBy(/[,、]/) > 2;
}

function misspelt(text: string): State | undefined {
  const word = /[a-z]+/.exec(text)?.[0] ?? "";
  if (word.length < 6 || LINKS.supersedes.includes(word)) return undefined;
  const isNear = (known: string) =>
    known.length > 6 && known.startsWith(word.slice(0, 2)) && distance(known, word) <= (word.length > 8 ? 2 : 1);
  return (Object.keys(STATES) as State[]).find((state) => STATES[state].some(isNear));
}

function stateInClause(clause: string): State | undefined {
  const [phrase] = statesIn(clause);
  if (!phrase) return undefined;
  const { meaning, start, end } = phrase;
  if (NOT.test(clause.slice(0, start)) || NOT_AFTER.test(clause.slice(end)))
    return meaning === "accepted" || meaning === "proposed" ? "proposed" : undefined;
  // What is replaced only in part is still in force.
  if (meaning === "superseded" && PARTLY.test(clause.slice(0, end + " in part".length))) return "accepted";
  return PARTLY.test(clause.slice(0, start)) ? undefined : meaning;
}

/** What a later clause makes of a state: "accepted, now deprecated" changes it, "accepted, option B rejected" does not. */
function revise(state: State, clause: string): State {
  const next = stateInClause(clause);
  if (!next || next === "proposed") return state;
  const leads = statesIn(clause.replace(LATER, "").replace(/^\P{L}+/u, ""))[0]?.start === 0;
  if (next === "accepted") return state === "proposed" && leads && /\d{4}-\d\d/.test(clause) ? next : state;
  if (state === "proposed" && !leads) return state;
  return leads || (next === "superseded" && (SUCCESSOR.test(clause) || /[被由にで]/.test(clause))) ? next : state;
}

/** The state that one status value gives, in free text. */
export function stateOf(text: string): State | undefined {
  const value = plain(text.slice(0, MAX_STATUS))
    .replace(/~~[^~]*~~/g, "")
    .replace(/\[(?=[^\]]*\]\()([^\]]*)\]\([^)]*\)/g, (_, words: string, at: number) => (at === 0 ? words : "[]"))
    .replace(SUPERSEDES_ANOTHER, ", ");
  if (!/\p{L}/u.test(value)) return SIGNS[[...value.trim()][0] ?? ""];
  if (isChoice(value)) return undefined;

  const latest = value.split(/->|=>|→/).findLast((step) => statesIn(step).length > 0) ?? value;
  const [first = "", ...rest] = latest.split(CLAUSE_END).filter((clause) => /\p{L}/u.test(clause));
  const state = stateInClause(first) ?? (statesIn(first).length === 0 ? misspelt(first) : undefined);
  if (state) return rest.reduce(revise, state);
  // After words that are not understood, only a dated acceptance is beyond doubt.
  const revised = rest.reduce(revise, "proposed");
  return revised === "proposed" ? rest.map(stateInClause).find((later) => later === "proposed") : revised;
}

/** What follows the status word that a text opens with, signs and numbers aside. Undefined if it opens with none. */
export function afterStatusWord(text: string): string | undefined {
  const words = plain(text.slice(0, MAX_STATUS))
    .replace(/^\P{L}+/u, "")
    .replace(/^已/, "");
  const [phrase] = statesIn(words);
  return phrase?.start === 0 ? words.slice(phrase.end).replace(/^済み?/, "") : undefined;
}
