import type { CountsFragment, EntryFieldsFragment, EntryPageQuery, FactSheetQuery, LinkFragment } from "./generated.ts";

// The resources, as Markdown.

/** A user's text on one line, in which nothing is markup. */
export const literal = (text: string) => text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|~]|&(?=#?\w+;)/g, "\\$&");

const link = ({ id, ref, title }: LinkFragment) => `[${literal(ref)}](adl://entries/${id}) ${literal(title)}`;

const bullets = (lines: string[]) => lines.map((line) => `- ${line}`).join("\n");

const paragraphs = (...parts: string[]) => `${parts.filter(Boolean).join("\n\n")}\n`;

export const factSheetUri = (name: string) =>
  `adl://fact-sheets/${encodeURIComponent(name).replace(/[()]/g, (bracket) => (bracket === "(" ? "%28" : "%29"))}`;

const force = ({ status, standing }: Pick<EntryFieldsFragment, "status" | "standing">) =>
  status === "Approved" && standing === "Current" ? "in force" : "not in force";

export function entryPage({ existingEntry: entry }: EntryPageQuery): string {
  const facts = {
    Status: `${entry.status}, ${entry.standing} (${force(entry)})`,
    "Edited since approval": entry.editedSinceApproval ? "yes" : "",
    Author: literal(entry.author),
    Created: entry.created,
    "Last edited": entry.lastEdited,
    "Fact sheets": entry.factSheets.map(literal).join(", "),
    "Superseded by": entry.supersededBy.map(link).join(", "),
    "Amended by": entry.amendedBy.map((other) => `${link(other)} (${force(other)})`).join(", "),
    Supersedes: entry.supersedes.map(link).join(", "),
    Amends: entry.amends.map(link).join(", "),
    "Relates to": entry.relatesTo.map(link).join(", "),
    Source: literal(entry.source ?? ""),
    Id: entry.id,
  };
  const lines = Object.entries(facts).flatMap(([name, value]) => (value ? [`${name}: ${value}`] : []));
  return paragraphs(`# ${literal(entry.ref)}: ${literal(entry.title)}`, bullets(lines), "---", entry.decision ?? "");
}

export function talliesPage(
  title: string,
  tallies: CountsFragment[],
  show: (name: string) => string = literal,
): string {
  const rows = tallies.map(
    ({ name, inForce, proposed, total }) => `| ${show(name)} | ${inForce} | ${proposed} | ${total} |`,
  );
  const table = ["| Name | In force | Proposed | All |", "| --- | --- | --- | --- |", ...rows].join("\n");
  return paragraphs(`# ${title}`, rows.length > 0 ? table : "There are none yet.");
}

export function factSheetPage(
  name: string,
  { inForce, proposed, superseded, deprecated, rejected }: FactSheetQuery,
): string {
  const groups = {
    "In force": inForce,
    Proposed: proposed,
    Superseded: superseded,
    Deprecated: deprecated,
    Rejected: rejected,
  };
  const sections = Object.entries(groups).flatMap(([heading, { nodes, totalCount }]) => {
    if (totalCount === 0) return [];
    const lines = nodes.map((node) =>
      heading === "In force" ? `${link(node)}: ${literal(node.excerpt)}` : link(node),
    );
    const rest =
      totalCount > nodes.length ? `${totalCount - nodes.length} older ones are not shown; adl_search finds them.` : "";
    return [`## ${heading}`, bullets(lines), rest];
  });
  return paragraphs(`# ${literal(name)}`, ...inForce.notes.map(literal), ...sections);
}
