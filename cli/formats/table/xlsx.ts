import readXlsxFile from "read-excel-file/node";
import { badInput } from "../../../common/failure.ts";

interface Sheet {
  name: string;
  rows: string[][];
}

/** A date cell has no time zone, and arrives as if it were in UTC. */
const textOf = (cell: unknown) =>
  cell instanceof Date ? cell.toISOString().slice(0, 16).replace("T00:00", "").replace("T", " ") : String(cell ?? "");

export async function xlsxSheets(bytes: Uint8Array): Promise<Sheet[]> {
  try {
    const sheets = await readXlsxFile(Buffer.from(bytes), { trim: false });
    return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(textOf)) }));
  } catch {
    throw badInput(
      "The file is not an XLSX workbook, or is damaged or has a password. Save it again as .xlsx with no password, or as CSV.",
    );
  }
}
