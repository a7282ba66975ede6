import { stringify } from "csv-stringify/sync";
import { guard, joinList } from "./cells.ts";

export interface CsvEntry {
  id: string;
  number: number;
  project: string | null;
  title: string;
  status: string;
  standing: string;
  author: string;
  created: string;
  lastEdited: string;
  factSheets: string[];
  /** Refs, such as payments/ADR-7. */
  supersedes: string[];
  amends: string[];
  relatesTo: string[];
  decision: string;
  checksum: string;
}

const HEADERS = [
  "id",
  "number",
  "project",
  "title",
  "status",
  "standing",
  "author",
  "created",
  "lastEdited",
  "factSheets",
  "supersedes",
  "amends",
  "relatesTo",
  "decision",
  "checksum",
] satisfies (keyof CsvEntry)[];

const line = (cells: string[]) => stringify([cells], { record_delimiter: "windows", quoted_match: /[\s;]/ });

const cellOf = (value: CsvEntry[keyof CsvEntry]) => guard(Array.isArray(value) ? joinList(value) : String(value ?? ""));

/** Without the BOM, Excel reads UTF-8 as the local code page. */
export const csvHeader = () => `\uFEFF${line(HEADERS)}`;

export const csvRow = (entry: CsvEntry) => line(HEADERS.map((header) => cellOf(entry[header])));
