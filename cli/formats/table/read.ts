import { quote } from "../../../common/failure.ts";
import { decodeText } from "../decode.ts";
import type { Reading, Row } from "../draft.ts";
import { anyOf } from "../phrases.ts";
import { plain, TOTAL } from "../vocabulary.ts";
import { isFilled, oneLine, unguard } from "./cells.ts";
import { csvRows } from "./csv.ts";
import { dateOrderOf } from "./date-column.ts";
import { checkHeaders, type Header, has, keyOf, likeliestHeader, mappingOf } from "./header.ts";
import { type Cell, readRow } from "./row.ts";
import { xlsxSheets } from "./xlsx.ts";

const TOTAL_LABEL = new RegExp(`^${anyOf(TOTAL)}[: (]*(?:\\d.*)?$`);

const isTotal = ([first = "", ...rest]: string[]) =>
  TOTAL_LABEL.test(plain(first)) && rest.every((text) => /^\P{L}*$|^\d+ \p{L}+$/u.test(text));

function readRows(rows: string[][], { index: headerIndex, columns }: Header): Row[] {
  const exported = has(columns, "checksum") && has(columns, "id");
  const cellsOf = (row: string[]): Cell[] =>
    columns.map(({ name, role }, at) => {
      const text = row[at] ?? "";
      return { name: name || `Column ${at + 1}`, role, text: exported ? unguard(text) : text };
    });
  const dateColumn = columns.findIndex(({ role }) => role === "date");
  const order = dateOrderOf(rows.slice(headerIndex + 1).map((row) => row[dateColumn] ?? ""));

  const read = (row: string[]): Reading => {
    if (columns.every(({ name }, at) => keyOf(name) === keyOf(row[at] ?? "")))
      return { skipped: "The row repeats the headers." };
    if (isTotal(row.filter(isFilled).map(oneLine))) return { skipped: "The row is a total." };
    const surplus = row.slice(columns.length).find(isFilled);
    if (surplus === undefined) return readRow(cellsOf(row), order, exported);
    return {
      failed: `The row has more cells than there are headers, from ${quote(surplus)} on. Put quotes around a cell that holds the separator, or add a header.`,
    };
  };

  return rows.flatMap((row, index) => {
    if (index === headerIndex || !row.some(isFilled)) return [];
    const place = `row ${index + 1}`;
    if (index < headerIndex)
      return { place, original: row.filter(isFilled).join("\n"), skipped: "The row is above the headers." };
    const filled = cellsOf(row).filter(({ text }) => isFilled(text));
    return { place, original: filled.map(({ name, text }) => `${name}: ${text}`).join("\n"), ...read(row) };
  });
}

/** A verdict on each row that holds anything, but the headers. `map` gives the field of a column, by its header. */
export async function readTable(
  bytes: Uint8Array,
  format: "csv" | "xlsx",
  map: Record<string, string>,
): Promise<Row[]> {
  const mapping = mappingOf(map);
  const rate = (rows: string[][]) => likeliestHeader(rows, mapping)?.rating ?? 0;
  const sheets = format === "xlsx" ? await xlsxSheets(bytes) : [{ name: "", rows: csvRows(decodeText(bytes), rate) }];
  const tables = sheets.flatMap((sheet) => {
    const header = likeliestHeader(sheet.rows, mapping);
    return header ? { ...sheet, header } : [];
  });
  checkHeaders(
    tables.map(({ header }) => header),
    map,
  );

  // Beside the log, a workbook often lists people or systems under a header such as Name.
  const isLog = ({ columns }: Header) =>
    has(columns, "title") && columns.some(({ role, vague }) => !vague && (role === "status" || role === "decision"));
  const hasLog = tables.some(({ header }) => isLog(header));
  return tables.flatMap(({ name, rows, header }): Row[] => {
    if (hasLog ? !isLog(header) : !has(header.columns, "title"))
      return [
        {
          place: name,
          original: "",
          skipped:
            "The sheet lacks a column for the title, or for a status or decision. If it holds decisions, name them with --map.",
        },
      ];
    return readRows(rows, header).map((row) => (tables.length > 1 ? { ...row, place: `${name}, ${row.place}` } : row));
  });
}
