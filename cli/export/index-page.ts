import { escapeMarkdown, INDEX_MARK, stateFor } from "../formats/madr.ts";
import type { ExportedFragment } from "../generated.ts";

export type Indexed = Pick<
  ExportedFragment,
  "id" | "ref" | "project" | "number" | "title" | "created" | "status" | "standing" | "supersedes" | "amends"
>;

export const LEFT_OUT = "history, times of day, originals of imported files and links to entries outside the export";

const compare = <T>(a: T, b: T) => Number(a > b) - Number(a < b);

const cell = (text: string) => escapeMarkdown(text.replace(/\s+/g, " "));

/** Mermaid reads `#35;` as the character with that code, and nothing else in a label is then syntax. */
const label = (text: string) => text.replace(/[^\p{L}\p{N} .,/-]/gu, (character) => `#${character.codePointAt(0)};`);

export function indexPage(unsorted: Indexed[], paths: Map<string, string>): string {
  const entries = unsorted.toSorted(
    (a, b) => compare(a.project ?? "", b.project ?? "") || a.number - b.number || compare(a.id, b.id),
  );
  const rows = entries.map(
    (entry) =>
      `| ${cell(entry.ref)} | [${cell(entry.title)}](${encodeURI(paths.get(entry.id) ?? "")}) | ${stateFor(entry)} | ${entry.created.slice(0, 10)} |`,
  );
  return [
    `${INDEX_MARK}\n\n# Decisions\n`,
    ["| Ref | Title | Status | Date |", "| --- | --- | --- | --- |", ...rows, ""].join("\n"),
    ...graph(entries),
    `These files leave out ${LEFT_OUT}. A JSON export keeps everything.\n`,
  ].join("\n");
}

function graph(entries: Indexed[]): string[] {
  const node = new Map(entries.map(({ id, ref, title }, index) => [id, `d${index}["${label(`${ref} ${title}`)}"]`]));
  const edges = entries.flatMap((entry) =>
    (["supersedes", "amends"] as const).flatMap((kind) => {
      const targets = entry[kind].flatMap(({ id }) => node.get(id) ?? []).sort();
      return targets.map(
        (target) => `  ${node.get(entry.id)} ${kind === "amends" ? "-.->" : "-->"}|${kind}| ${target}`,
      );
    }),
  );
  return edges.length > 0 ? [["## Links\n\n```mermaid\nflowchart LR", ...edges, "```\n"].join("\n")] : [];
}
