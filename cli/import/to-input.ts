import type { Draft } from "../formats/draft.ts";
import { statusOf } from "../formats/madr.ts";
import type { ImportedEntryInput, Status } from "../generated.ts";
import type { SourceFile } from "./sources.ts";

export interface ImportFlags {
  project?: string;
  dryRun?: boolean;
  overwrite?: boolean;
  defaultStatus?: Status;
  author?: string;
  factSheet?: string[];
  map?: Record<string, string>;
}

/** How a row is known again. */
export interface RowName {
  name: string;
  aliases: string[];
  /** Nothing but its text tells it from another row. */
  byText: boolean;
}

/** What the server is told of a draft, and the warnings for all that had to be filled in. */
export function toInput(
  file: SourceFile,
  draft: Draft,
  original: string,
  row: RowName | undefined,
  flags: ImportFlags,
) {
  const { source, root } = file;
  const warnings = [...draft.warnings];
  const commit = !row && !(draft.date && draft.author) ? root.firstCommit(source) : undefined;
  const defaults = {
    created: commit?.date ?? new Date().toISOString().slice(0, 10),
    author: commit?.author || flags.author || "Unknown",
    status: flags.defaultStatus ?? "Proposed",
  };
  if (!draft.date && !commit) warnings.push("It has no date, so a new entry gets today's.");
  if (!draft.author && !commit) warnings.push(`It names no author, so a new entry gets ${defaults.author}.`);
  if (!draft.state) warnings.push(`It has no status, so a new entry is ${defaults.status}.`);
  if (draft.state === "unknown") warnings.push(`The file counts as ${defaults.status}.`);
  if (row?.byText && !draft.id)
    warnings.push(
      "Another row has the same title, so this one is known by its text, and an edit makes a new entry. Number the rows.",
    );

  const project = draft.project === undefined ? flags.project?.trim() || root.name : draft.project;
  if (flags.project && project !== flags.project.trim())
    warnings.push("It keeps its own project; --project does not apply.");

  const input: ImportedEntryInput = {
    key: { id: draft.id, project, name: row?.name ?? source, aliases: row?.aliases },
    origin: !row ? root.origin : `${root.origin} ${source}`.slice(0, 200).toWellFormed(),
    source,
    original,
    checksum: draft.checksum,
    number: draft.number,
    created: draft.date,
    author: draft.author,
    title: draft.title,
    decision: draft.decision,
    factSheets: draft.factSheets,
    ...(draft.state === "unknown"
      ? { status: defaults.status, standing: "Current" }
      : draft.state && statusOf(draft.state, draft.approved)),
    addFactSheets: flags.factSheet,
    defaults,
  };
  return { input, warnings };
}
