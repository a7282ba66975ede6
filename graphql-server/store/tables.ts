import type { Generated } from "kysely";
import type { Status } from "../generated.ts";

/** `folded…` and `key` columns hold text as `fold` returns it. Times are ISO 8601, which sorts as text. */
export interface Tables {
  /** One row: the number of migrations that have run. */
  adlFormat: { version: number };

  /** Everything about an entry but its text, so that filtering and sorting read little. */
  entries: {
    /** The order of storing, never reused. Other tables refer to it. */
    seq: Generated<number>;
    id: string;
    created: string;
    lastEdited: string;
    status: Status;
    author: string;
    title: string;
    /** A JSON array, in the user's order and spelling. */
    factSheets: string;
    foldedAuthor: string;
    foldedTitle: string;
    /** The length of the decision's text. */
    size: number;
    /** Recognises a repeated create. */
    inputHash: string;
  };

  texts: { entry: number; foldedDecision: string; decision: string };

  factSheets: { entry: number; key: string; name: string };
}
