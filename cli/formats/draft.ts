/** Where a decision is, in the one word that files use for it. */
export type State = "proposed" | "accepted" | "rejected" | "deprecated" | "superseded";

/** A link as a file states it. The importer finds its other end by id, then file, then number, then title. */
export interface Reference {
  kind: "supersedes" | "supersededBy" | "amends" | "amendedBy" | "relatesTo";
  /** The words that stated it, for a warning. */
  text: string;
  id?: string;
  /** A decoded path or URL, as the file gives it, without its fragment. */
  file?: string;
  number?: number;
  /** The project of `number`, where a ref such as payments/ADR-7 names one. */
  project?: string;
  title?: string;
}

/** What a reader found in one file or row. What the source does not say is left out, never guessed. */
export interface Draft {
  id?: string;
  number?: number;
  title: string;
  decision: string;
  /** All authors and deciders, joined with ", ". */
  author?: string;
  /** YYYY-MM-DD, or a full ISO timestamp from an export. */
  date?: string;
  /** "unknown" for a status that could not be read, with a warning that quotes it. */
  state?: State | "unknown";
  /** False for a deprecated or superseded entry that was never approved. Only exports say so. */
  approved?: boolean;
  factSheets?: string[];
  /** null is "no project", as an export says it. */
  project?: string | null;
  /** The entry's checksum when it was exported, from which an import tells which side has changed. */
  checksum?: string;
  references: Reference[];
  warnings: string[];
}

/** A reader's verdict on a file or a row. `skipped` and `failed` hold the reason, as a sentence. */
export type Reading = { draft: Draft } | { skipped: string } | { failed: string };

/** One row of a table. */
export type Row = Reading & {
  /** As the user would look for it: "row 7", or "Sheet2, row 7" in a workbook with several tables. */
  place: string;
  /** The row's cells under their headers, as text. */
  original: string;
};
