import { MONTHS, plain } from "./vocabulary.ts";

/** A date as YYYY-MM-DD under each reading. They differ for 03/04/2024, and an impossible one is left out. */
export interface FoundDate {
  text: string;
  dayFirst?: string;
  monthFirst?: string;
}

/** As in POSIX, a two-digit year from here on is in the 1900s. */
const PIVOT_YEAR = 69;

/** The year before the first of each Japanese era. */
const ERAS: Record<string, number> = { 平成: 1988, 令和: 2018 };

const ERA = Object.keys(ERAS).join("|");
const YEAR = String.raw`(?<year>(?:19|20)\d\d)`;
const SHORT_YEAR = String.raw`['’]?(?<year>\d\d)(?!:\d)`;
const MONTH = String.raw`(?<month>\d\d?)`;
const DAY = String.raw`(?<day>\d\d?)`;
const NTH_DAY = String.raw`${DAY}(?:st|nd|rd|th|er|\.?[º°])?`;
const NAME = String.raw`(?<month>[\p{Script=Latin}\p{M}]{3,10})`;
const GAP = String.raw`[\p{Zs},./-]{0,3}(?:(?:of|del?)\p{Zs})?`;
const TIME = String.raw`(?:(?:T|,? )\d\d?:\d\d(?::\d\d(?:[.,]\d{1,9})?)?(?: ?[ap]m)?(?: ?(?:Z|UTC|GMT|[+-]\d\d:?\d\d))?)?`;

/** A date stands apart from words and from longer numbers, such as versions and IP addresses. */
const form = (pattern: string) => new RegExp(String.raw`(?<![\da-z]|\d\.)${pattern}${TIME}(?![\da-z]|\.\d)`, "giu");

/** Where two forms claim the same text, the earlier wins: "ADR 1 March 15, 2024" is not in 2015. */
const FORMS = [
  form(String.raw`${YEAR}(?<mark>[-/.]) ?${MONTH}\k<mark> ?${DAY}`),
  form(String.raw`${YEAR}(?<month>\d\d)(?<day>\d\d)(?:T\d{4,6}Z?)?`),
  new RegExp(
    String.raw`(?<!\d)(?<era>${ERA})?(?<year>(?<=${ERA})\d\d?|(?:19|20)\d\d) ?年 ?${MONTH} ?月 ?${DAY}(?!\d)(?: ?[日号])?`,
    "gu",
  ),
  form(String.raw`${DAY}\. ?${MONTH}\. ?${YEAR}`),
  form(String.raw`${DAY}(?<eitherWay>[-/])${MONTH}\k<eitherWay>${YEAR}`),
  form(`${NTH_DAY}${GAP}${NAME}${GAP}${YEAR}`),
  form(String.raw`${NAME}${GAP}${NTH_DAY}(?!\d)${GAP}(?:\d\d:\d\d:\d\d (?:[a-z]{3,4} )?)?${YEAR}`),
  form(String.raw`${YEAR}(?<mark>[-/ ])${NAME}\k<mark>${DAY}`),
  form(`${NTH_DAY}${GAP}${NAME}${GAP}${SHORT_YEAR}`),
  form(`${NAME}${GAP}${NTH_DAY}, ${SHORT_YEAR}`),
  form(String.raw`(?<!\d[-/])${DAY}(?<eitherWay>[-/])${MONTH}\k<eitherWay>${SHORT_YEAR}(?![-/]\d)`),
  // 1.2.24 is a version, unless it is all that the text says.
  form(String.raw`(?<!(?:version|release) )(?=\d\d\.\d\d|^[\d.]{6,7}$)${DAY}\.${MONTH}\.${SHORT_YEAR}`),
];

/** Full-width characters and typographic dashes as ASCII, each in its place. */
const narrow = (text: string) => text.replace(/[！-～　]/g, (wide) => wide.normalize("NFKC")).replace(/[‐-–−]/g, "-");

function isoDate(year: number, month: number, day: number): string | undefined {
  const century = year >= 100 ? 0 : year >= PIVOT_YEAR ? 1900 : 2000;
  const date = new Date(Date.UTC(century + year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.toISOString().slice(0, 10) : undefined;
}

function readingsOf({ era = "", year: written, month = "", day, eitherWay }: Record<string, string | undefined>) {
  const year = (ERAS[era] ?? 0) + Number(written);
  const dayFirst = isoDate(year, MONTHS.get(plain(month)) ?? Number(month), Number(day));
  const monthFirst = eitherWay ? isoDate(year, Number(day), Number(month)) : dayFirst;
  return { dayFirst, monthFirst };
}

export function findDates(text: string): FoundDate[] {
  const narrowed = narrow(text);
  const claimed = new Uint8Array(text.length);
  const found: { start: number; date: FoundDate }[] = [];
  for (const pattern of FORMS) {
    for (const { 0: match, index: start, groups = {} } of narrowed.matchAll(pattern)) {
      const end = start + match.length;
      const readings = readingsOf(groups);
      if (!(readings.dayFirst ?? readings.monthFirst) || claimed.subarray(start, end).includes(1)) continue;
      claimed.fill(1, start, end);
      found.push({ start, date: { text: text.slice(start, end), ...readings } });
    }
  }
  return found.sort((a, b) => a.start - b.start).map(({ date }) => date);
}
