import type { HeadFragment } from "../generated.ts";

/** Letters and digits only, and short, so that no text can name a path or break a file system's limit. */
const slug = (text: string) =>
  [
    ...(
      text
        .normalize()
        .toLowerCase()
        .match(/[\p{L}\p{N}\p{M}]+/gu) ?? []
    ).join("-"),
  ]
    .slice(0, 50)
    .join("")
    .replace(/-$/, "");

const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com.|lpt.)$/;

/** A file for each entry, by id. The names depend only on the entries, not on their order. */
export function fileNames(entries: HeadFragment[], inFolders: boolean): Map<string, string> {
  const paths = new Map<string, string>();
  const taken = new Set<string>();
  for (const { id, project, number, title } of entries.toSorted((a, b) => (a.id < b.id ? -1 : 1))) {
    const folder = project && inFolders ? `${slug(project).replace(RESERVED_ON_WINDOWS, "$&-log") || "project"}/` : "";
    const name = `${folder}${String(number).padStart(4, "0")}-${slug(title) || "decision"}`;
    paths.set(id, `${taken.has(name.toUpperCase()) ? `${name}-${id}` : name}.md`);
    taken.add(name.toUpperCase());
  }
  return paths;
}
