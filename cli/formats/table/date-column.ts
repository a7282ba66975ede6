import { quote } from "../../../common/failure.ts";
import { findDates } from "../dates.ts";

export type DateOrder = "dayFirst" | "monthFirst" | "mixed" | "open";

const SERIAL_EPOCH = Date.UTC(1899, 11, 30);
const DAY_MS = 86_400_000;

/** A date such as 25/03/2024 has one reading, and so shows the order of its column. */
export function dateOrderOf(cells: string[]): DateOrder {
  const dates = cells.flatMap(findDates);
  const dayFirst = dates.some((date) => !date.monthFirst);
  const monthFirst = dates.some((date) => !date.dayFirst);
  if (dayFirst) return monthFirst ? "mixed" : "dayFirst";
  return monthFirst ? "monthFirst" : "open";
}

/** A date cell that has lost its format shows Excel's count of days. These are the years 1982 to 2064. */
function fromSerial(cell: string): string | undefined {
  const days = /^([3-5]\d{4})(?:[.,]\d+)?$/.exec(cell)?.[1];
  return days && new Date(SERIAL_EPOCH + Number(days) * DAY_MS).toISOString().slice(0, 10);
}

export function readDate(cell: string, order: DateOrder): { date?: string } | { failed: string } {
  const [found] = findDates(cell);
  if (!found) return { date: fromSerial(cell) };
  const { dayFirst, monthFirst } = found;
  if (!dayFirst || !monthFirst || dayFirst === monthFirst) return { date: dayFirst ?? monthFirst };
  if (order === "dayFirst" || order === "monthFirst") return { date: found[order] };
  const cause = order === "mixed" ? "its column has dates in both orders" : "no date in its column settles which";
  return {
    failed: `The date ${quote(found.text)} is ambiguous: it is ${dayFirst} day-first and ${monthFirst} month-first, and ${cause}. Write it as YYYY-MM-DD.`,
  };
}
