import { quote } from "../../../common/failure.ts";
import { type FoundDate, findDates } from "../dates.ts";
import { anyOf } from "../phrases.ts";
import { stateOf } from "../state.ts";
import { DAY_FIRST, FIELDS, plain } from "../vocabulary.ts";
import { rendered } from "./lines.ts";
import { type Statement, valuesFor } from "./statement.ts";

const IN_DAY_FIRST_LANGUAGE = new RegExp(`^[^a-z\\n]{0,8}${anyOf(DAY_FIRST)}`, "m");
const REVISION = new RegExp(anyOf([...FIELDS.lastEdited, ...FIELDS.amendedBy, ...FIELDS.supersededBy]));
const MAX_EVIDENCE = 50_000;

/** The order of day and month in a file, by its other dates, else by its language. */
function orderIn(text: string): "dayFirst" | "monthFirst" | undefined {
  const start = text.slice(0, MAX_EVIDENCE);
  const dates = findDates(start);
  const dayFirst = dates.some(({ monthFirst }) => !monthFirst);
  const monthFirst = dates.some(({ dayFirst }) => !dayFirst);
  if (dayFirst !== monthFirst) return dayFirst ? "dayFirst" : "monthFirst";
  return !dayFirst && IN_DAY_FIRST_LANGUAGE.test(plain(start)) ? "dayFirst" : undefined;
}

const isAmbiguous = ({ dayFirst, monthFirst }: FoundDate) => dayFirst && monthFirst && dayFirst !== monthFirst;

/** In "Accepted (amended 2025-01-05)", the date is not that of the decision. */
function beforeRevision(value: string): string {
  const words = plain(rendered(value));
  return words.slice(0, REVISION.exec(words)?.index);
}

export const datesIn = (values: string[]) =>
  values.flatMap((value) => (/[\d０-９]/.test(value) ? findDates(rendered(value)) : []));

/** Whether a line is a date and hardly more, as under a title. */
export const isDateLine = (value: string, most = 0) =>
  datesIn([value]).some(({ text }) => rendered(value).length - text.length <= most);

/** The day of the decision: its date field, else the first in its status or history, else what else there is. */
export function dateOf(statements: Statement[], text: string, named?: string): { date?: string; warning?: string } {
  const given = statements.find(({ field, values }) => field === "date" && datesIn(values).length > 0)?.values;
  const steps = valuesFor(statements, "status").filter((value, index) => index === 0 || value.length < 80);
  const sources = [
    () => datesIn(given ?? []).slice(0, 1),
    () => datesIn(steps.map(beforeRevision).filter((value) => stateOf(value) !== "deprecated")),
    () => datesIn(valuesFor(statements, "history")),
    () => datesIn(valuesFor(statements, "note").filter((value) => isDateLine(value, 12))),
    () => (named ? [] : datesIn(valuesFor(statements, "lastEdited"))),
  ];
  const dates = sources.reduce<FoundDate[]>((found, source) => (found.length > 0 ? found : source()), []);

  const ambiguous = dates.find(isAmbiguous);
  const order = ambiguous && orderIn(text);
  if (ambiguous && !order) {
    const isNamed = named !== undefined && (named === ambiguous.dayFirst || named === ambiguous.monthFirst);
    const warning = `The date ${quote(ambiguous.text)} could be day-first or month-first. Write it as YYYY-MM-DD.`;
    return { date: named, warning: isNamed ? undefined : warning };
  }
  const [date] = dates
    .flatMap((found) => found[order || "dayFirst"] ?? found.dayFirst ?? found.monthFirst ?? [])
    .sort();
  const [unread] = date ? [] : valuesFor(statements, "date");
  return { date: date ?? named, warning: unread && `The date ${quote(unread)} does not name a day.` };
}
