import { CsvError, type Options, parse } from "csv-parse/sync";
import { badInput } from "../../../common/failure.ts";

const SEPARATORS = [",", ";", "\t", "|"];
const SAMPLE_LENGTH = 20_000;

const OPTIONS: Options = { record_delimiter: ["\r\n", "\n", "\r"], relax_column_count: true, ltrim: true };

/** Reads as far as it can. `ends` holds the byte at which each row ends. */
function parseRows(text: string, options: Options) {
  const rows: string[][] = [];
  const ends: number[] = [];
  const keep = (row: string[], { bytes }: { bytes: number }) => {
    rows.push(row);
    ends.push(bytes);
    return null;
  };
  try {
    parse(text, { ...OPTIONS, ...options, on_record: keep });
    return { rows, ends, complete: true };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return { rows, ends, complete: false };
  }
}

/** Commas abound in the texts of any table, so the header decides, and only then the number of cells. */
function separatorOf(text: string, rate: (rows: string[][]) => number): string | undefined {
  const trials = SEPARATORS.map((delimiter) => {
    const { rows } = parseRows(text.slice(0, SAMPLE_LENGTH), { delimiter, relax_quotes: true });
    return { delimiter, rating: rate(rows), cells: rows.flat().length };
  });
  return trials.sort((a, b) => b.rating - a.rating || b.cells - a.cells)[0]?.delimiter;
}

/** A forgiving parse ends an unclosed quote at the next quote, rows later, and leaves it in the cell. */
const swallowsRows = (cell: string) => cell.startsWith('"') && /[\r\n]/.test(cell);

/** The cells of a CSV text. `rate` says how much a trial reading looks like the table that is wanted. */
export function csvRows(file: string, rate: (rows: string[][]) => number): string[][] {
  const [hint = "", declared] = /^"?sep=([^"\r\n])"?[,;\t]*(?:\r\n?|\n)/i.exec(file) ?? [];
  const text = file.slice(hint.length);
  const delimiter = declared ?? separatorOf(text, rate);
  const strict = parseRows(text, { delimiter });
  if (strict.complete) return strict.rows;

  const { rows, ends, complete } = parseRows(text, { delimiter, relax_quotes: true });
  const broken = rows.findIndex((row, index) => index >= strict.rows.length && row.some(swallowsRows));
  if (complete && broken < 0) return rows;
  const before = Buffer.from(text).toString("utf8", 0, ends[(broken < 0 ? rows.length : broken) - 1] ?? 0);
  const line = (hint + before).split(/\r\n?|\n/).length;
  throw badInput(
    `The row that starts on line ${line} has an unclosed quote. Close it, and write a quote inside a cell as "".`,
  );
}
