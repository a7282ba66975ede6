import { posix } from "node:path";
import { parse, stringify } from "yaml";
import * as z from "zod";
import { messageOf, quote } from "../../common/failure.ts";
import type { ExportedFragment, Standing, Status } from "../generated.ts";
import type { Reading, Reference, State } from "./draft.ts";
import { stateOf } from "./state.ts";

// The Markdown that `adl export` writes. Unlike other people's files, it is read back exactly.

export const INDEX_MARK = "<!-- Written by adl export. -->";

const STANDINGS: Record<State, Standing> = {
  proposed: "Current",
  accepted: "Current",
  rejected: "Rejected",
  deprecated: "Deprecated",
  superseded: "Superseded",
};

export function statusOf(state: State, approved = true): { status: Status; standing: Standing } {
  const open = state === "proposed" || state === "rejected" || (state !== "accepted" && !approved);
  return { status: open ? "Proposed" : "Approved", standing: STANDINGS[state] };
}

export function stateFor({ status, standing }: { status: Status; standing: Standing }): State {
  if (standing === "Current") return status === "Approved" ? "accepted" : "proposed";
  return standing.toLowerCase() as State;
}

export const escapeMarkdown = (text: string) => text.replace(/[\\`*_[\]<>|~#&]/g, "\\$&");

/** `paths` gives the file of every exported entry. Links to others are left out. */
export function writeMadr(entry: ExportedFragment, paths: Map<string, string>): string {
  const folder = posix.dirname(paths.get(entry.id) ?? "");
  const exported = (links: ExportedFragment["amends"]) => links.filter(({ id }) => paths.has(id));
  const files = (links: ExportedFragment["amends"]) => {
    const relative = exported(links).map(({ id }) => posix.relative(`/${folder}`, `/${paths.get(id)}`));
    return relative.length > 0 ? relative.sort() : undefined;
  };
  const state = stateFor(entry);
  const successors = exported(entry.supersededBy)
    .map(({ ref }) => ref)
    .sort();
  const heading = entry.title.replace(/[\r\n\u2028\u2029]+/g, " ");

  const matter = {
    status: state === "superseded" && successors.length > 0 ? `superseded by ${successors.join(", ")}` : state,
    approved: statusOf(state).status === entry.status ? undefined : false,
    date: entry.created.slice(0, 10),
    "decision-makers": entry.author,
    "fact-sheets": entry.factSheets,
    supersedes: files(entry.supersedes),
    amends: files(entry.amends),
    "relates-to": files(entry.relatesTo),
    title: heading === entry.title ? undefined : entry.title,
    project: entry.project ?? undefined,
    number: entry.number,
    id: entry.id,
    "adl-checksum": entry.checksum,
  };
  const yaml = stringify(matter, { lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true, version: "1.1" });
  return `---\n${yaml}---\n\n# ${escapeMarkdown(heading)}\n\n${entry.decision}`;
}

const list = z.union([z.array(z.string()), z.string().transform((item) => (item ? [item] : []))]).optional();

const frontMatter = z.object({
  status: z.string().default(""),
  approved: z.string().optional(),
  date: z.string().optional(),
  "decision-makers": list,
  "fact-sheets": list,
  supersedes: list,
  amends: list,
  "relates-to": list,
  title: z.string().optional(),
  project: z.string().optional(),
  number: z.string().regex(/^\d+$/).transform(Number).optional(),
  id: z.string().optional(),
  "adl-checksum": z.string(),
});

/** Undefined for a file that `adl export` did not write. */
export function readExported(text: string): Reading | undefined {
  if (text.startsWith(INDEX_MARK)) return { skipped: "It is the index of an export." };
  const [head, yaml = ""] = /^---\r?\n(.*?\n)---\r?\n/s.exec(text) ?? [];
  if (!head || !/^adl-checksum:/m.test(yaml)) return undefined;

  let matter: z.output<typeof frontMatter>;
  try {
    matter = frontMatter.parse(parse(yaml, { schema: "failsafe", logLevel: "error" }));
  } catch (error) {
    return {
      failed: `Its front matter cannot be read: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
    };
  }
  const [top, heading = ""] = /^\s*# +([^\r\n]*)(?:\r?\n){0,2}/.exec(text.slice(head.length)) ?? [];
  if (!top) return { failed: "It has no # heading after its front matter. Put the title back." };

  const state = matter.status.startsWith("superseded by ") ? "superseded" : stateOf(matter.status);
  const links = (kind: Reference["kind"], files: string[] = []) =>
    files.map((file): Reference => ({ kind, file, text: file }));
  return {
    draft: {
      id: matter.id,
      number: matter.number,
      project: matter.project ?? null,
      title: matter.title ?? heading.replace(/\\([!-/:-@[-`{-~])/g, "$1"),
      decision: text.slice(head.length + top.length),
      author: matter["decision-makers"]?.join(", "),
      date: matter.date,
      state: state ?? "unknown",
      approved: matter.approved !== "false",
      factSheets: matter["fact-sheets"],
      checksum: matter["adl-checksum"],
      references: [
        ...links("supersedes", matter.supersedes),
        ...links("amends", matter.amends),
        ...links("relatesTo", matter["relates-to"]),
      ],
      warnings: state ? [] : [`The status ${quote(matter.status)} is not known.`],
    },
  };
}
