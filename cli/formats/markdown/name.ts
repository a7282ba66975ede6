import { posix } from "node:path";
import { findDates } from "../dates.ts";
import { FILES, plain } from "../vocabulary.ts";

export interface FileName {
  /** Without its number and date. */
  words: string;
  number?: number;
  date?: string;
  /** README.md or index.md. In a record's own folder, the rest is read from the folder's name. */
  isIndex: boolean;
}

const DATE = /(?<!\d)(?:19|20)\d\d([-_.]?)\d\d\1\d\d(?:[-_T]?\d{4,6})?(?!\d)/;

/** "7-…", "adr7-…" and "web-007-…" are numbered. "2fa-…", "use-http-2" and "2024-05-…" are not. */
const NUMBER =
  /^(?:(?!20\d\d-\d)|(?:[a-z]+[-_ ]){0,2}(?:adr|dr|ad)[-_ .]?|(?:[a-z]+[-_ ]?){1}(?:[-_ ][a-z]+){0,2}[-_ ]?(?=0\d))(\d{1,6})(?![\da-z])/i;

export function fileNameOf(path: string): FileName {
  const { dir, name } = posix.parse(path);
  const isIndex = FILES.index.includes(plain(name).replace(/^[\d_-]+|[._-][a-z]{2}(?:-[a-z]{2})?$/g, ""));
  const stem = (isIndex && dir ? posix.basename(dir) : name).slice(0, 255);
  const [dated = ""] = DATE.exec(stem) ?? [];
  const date = findDates(dated.replace(/\D/g, "").slice(0, 8))[0]?.dayFirst;
  const undated = date ? stem.replace(dated, "").replace(/^[-_ ]+/, "") : stem;
  // After a date, "3-tier-design" is likelier than a third record.
  const [prefix = "", number] = (date && /^[1-9]/.test(undated) ? undefined : NUMBER.exec(undated)) ?? [];
  const words = undated
    .slice(prefix.length)
    .replace(/[-_\s]+/g, " ")
    .trim();
  return { words, number: number ? Number(number) : undefined, date, isIndex };
}
