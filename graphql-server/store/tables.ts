import type { Generated } from "kysely";
import type { LinkKind, Role, Standing, Status } from "../generated.ts";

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
    standing: Standing;
    project: string | null;
    /** Empty for no project. */
    projectKey: string;
    number: number;
    /** The number of its latest revision. */
    revision: number;
    /** 0 or 1. */
    editedSinceApproval: number;
    source: string | null;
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

  texts: { entry: number; decision: string };

  /** Apart from `texts`, so that a search reads half as much. */
  foldedTexts: { entry: number; foldedDecision: string };

  factSheets: { entry: number; key: string; name: string };

  /** The highest number that each project has handed out. It outlives the entries. */
  counters: { projectKey: string; last: number };

  /** One `relatesTo` row serves both of its ends. */
  links: { source: number; kind: LinkKind; target: number };

  /** What each imported file or row said last time. The fields are those of `ArchivedImportInput`. */
  imports: {
    key: string;
    entry: number;
    origin: string;
    fileHash: string;
    checksum: string;
    standing: Standing | null;
    /** JSON. */
    links: string;
    original: string | null;
  };

  /** A revoked token keeps its row, which is what keeps the server closed after the last one. */
  tokens: { hash: string; name: string; role: Role; created: string; revoked: string | null };

  revisions: {
    entry: number;
    revision: number;
    at: string;
    editor: string | null;
    token: string | null;
    reason: string | null;
    /** The length of `changes`. */
    size: number;
    /** JSON: the changes as readers see them. */
    changes: string;
    /** JSON: the values that the revision replaced, from which earlier states are rebuilt. */
    previous: string;
  };
}
