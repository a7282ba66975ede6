import { quote } from "../../../common/failure.ts";
import { findDates } from "../dates.ts";
import type { Draft, Reference, State } from "../draft.ts";
import { anyOf } from "../phrases.ts";
import { isNothing } from "../references.ts";
import { afterStatusWord, stateOf } from "../state.ts";
import { plain, QUALIFIERS } from "../vocabulary.ts";
import { rendered } from "./lines.ts";
import { type Statement, valuesFor } from "./statement.ts";

interface Verdict {
  state?: Draft["state"];
  warning?: string;
}

const TICKED = /^(?:\[[xX✓✔]\]|[☑☒])\s*/;
const UNTICKED = /^(?:\[ ?\]|☐)/;
const BADGE = /!\[[^\]]*\]\([^()]*\/badge\/(?:[^-()]*-)?([^-()]+)-[^-()]*\)/;
const ABOUT_ITSELF = new RegExp(
  String.raw`^\P{L}*(?:\p{L}{1,12} ?:\s*|note |warning )?${anyOf(QUALIFIERS.itself)} ?(?:${anyOf(QUALIFIERS.is)}|(?=已)) ?(?:now )?`,
  "u",
);
const TITLE_TAG = /[[(（【]([^[\]()（）【】]{2,60})[\])）】]/g;

const isRetired = (state?: Draft["state"]) => state === "superseded" || state === "deprecated" || state === "rejected";

const wordsOf = (value: string) =>
  rendered(value.replace(BADGE, (_, message: string) => message.replace(/_|%20/g, " "))).replace(/:[a-z_]{1,30}:/g, "");

/** The state in a line that announces one, as "Accepted on 3 May 2021" does and "Accepted risks are…" does not. */
function announced(value: string): State | undefined {
  const undated = findDates(value).reduce((text, date) => text.replace(date.text, "0"), value);
  const words = plain(wordsOf(undated)).replace(ABOUT_ITSELF, "");
  const clause = words.split(/; |status (?:changed |updated )?to /i).find((part) => {
    const rest = afterStatusWord(part);
    return rest !== undefined && /^(?:$|(?![-/]\p{L})\s?[^\p{L}\s:]|:[\s*]*\d|\s+\p{L}{1,3}\s+\d)/u.test(rest);
  });
  return clause ? stateOf(clause) : undefined;
}

/** The last of some states, by their dates if all have one, and else by how far they have come. */
function latest(steps: { state: State; value: string }[]): State | undefined {
  const dated = steps.map(({ state, value }) => {
    const [date] = steps.length > 1 ? findDates(value) : [];
    return { state, date: date?.dayFirst === date?.monthFirst ? date?.dayFirst : undefined };
  });
  const progress = (state: State) => ["proposed", "accepted", "rejected", "deprecated", "superseded"].indexOf(state);
  const byDate = dated.every(({ date }) => date);
  return dated
    .sort((a, b) => (byDate && a.date?.localeCompare(b.date ?? "")) || progress(a.state) - progress(b.state))
    .at(-1)?.state;
}

const stepsIn = (values: string[], read: (value: string, index: number) => State | undefined) =>
  values.flatMap((value, index) => {
    const state = read(value, index);
    return state ? [{ state, value }] : [];
  });

function stateOfValues(given: string[]): State | undefined {
  const values = given.flatMap((value) => value.split(/ (?=\[[ xX]\] |[☐☑☒])/));
  const ticked = values.filter((value) => TICKED.test(value)).map((value) => value.replace(TICKED, ""));
  // Under a status in words, boxes are a list of tasks.
  const isForm = TICKED.test(values[0] ?? "") || UNTICKED.test(values[0] ?? "");
  const chosen = isForm ? ticked : values.filter((value) => !TICKED.test(value) && !UNTICKED.test(value));
  const steps = stepsIn(chosen, (value, index) => (index === 0 ? stateOf(wordsOf(value)) : announced(value)));

  const isLegend =
    !isForm && new Set(steps.map(({ state }) => state)).size > 2 && !chosen.some((value) => /\d/.test(value));
  return isLegend ? undefined : latest(steps);
}

/** Whether a state says all that a status does. */
export const isOneWord = ({ values: [value = "", ...more] }: Statement) =>
  more.length === 0 && !/\d|\]\(/.test(value) && !/\p{L}/u.test(afterStatusWord(value) ?? "more");

export function statusOf(statements: Statement[], references: Reference[]): Verdict {
  const given = statements.filter(
    ({ field, values }) => field === "status" && !values.every((value) => !stateOf(value) && isNothing(value)),
  );
  const stated = given.some(({ stray }) => !stray) ? given.filter(({ stray }) => !stray) : given;
  const states = stated.map(({ values }) => stateOfValues(values));
  const hints = [
    latest(stepsIn(valuesFor(statements, "history"), announced)),
    ...[...valuesFor(statements, "standing"), ...valuesFor(statements, "note").slice(0, 10)].map(announced),
  ];

  const tags = valuesFor(statements, "title").flatMap((title) =>
    Array.from(title.matchAll(TITLE_TAG), ([, tag = ""]) => announced(tag)),
  );
  hints.push(tags.find(isRetired));

  const state = states.find(Boolean) ?? (stated.length === 0 ? hints.find(Boolean) : undefined);
  const hasSuccessor = references.some(
    ({ kind, file, number, id }) => kind === "supersededBy" && (file ?? number ?? id) !== undefined,
  );
  if (hasSuccessor && !isRetired(state)) return { state: "superseded" };

  const doubt = state === "accepted" && (states.find((other) => other && other !== state) ?? hints.find(isRetired));
  if (doubt) return { state: doubt, warning: `The file says both accepted and ${doubt}, so it is taken as ${doubt}.` };
  if (state || !stated[0]) return { state };
  return { state: "unknown", warning: `The status ${quote(stated[0].values.join(" "))} is not a single known status.` };
}
