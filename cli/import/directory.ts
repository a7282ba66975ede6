import { posix } from "node:path";
import type { Reference } from "../formats/draft.ts";

/** An entry that a link can lead to. */
export interface Known {
  id: string;
  project: string | null;
  source: string | null;
  number?: number;
  title: string;
}

const stem = (path: string) => path.replace(/(\/(index|readme))?\.(mdx?|markdown|txt|html)$|\/$/i, "");

const key = (...parts: (string | number | null | undefined)[]) => parts.join("\0").normalize().toLowerCase();

/** Finds entries in the ways that files refer to them. */
export function directoryOf(entries: Iterable<Known>) {
  const index = new Map<string, Known[]>();
  for (const entry of entries) {
    const { id, project, source, number, title } = entry;
    const keys = [key(id), key(project, "title", title), key(project, "number", number)];
    if (source)
      keys.push(
        key("path", stem(source)),
        key(project, "path", stem(source)),
        key(project, "name", posix.basename(stem(source))),
      );
    for (const each of keys) index.get(each)?.push(entry) ?? index.set(each, [entry]);
  }
  const find = (...parts: Parameters<typeof key>) =>
    parts.at(-1) === undefined ? [] : (index.get(key(...parts)) ?? []);

  return {
    withNumber: ({ project, number }: Known) => find(project, "number", number),

    /** The entries that a reference may mean, by the most exact way that finds any. */
    targetsOf(from: Known, { id, file, number, project, title }: Reference): Known[] {
      const folder = posix.dirname(from.source ?? "");
      const path = file && stem(file.replaceAll("\\", "/"));
      const numbered = find(project ?? from.project, "number", number);
      const ways = [
        find(id),
        find(from.project, "path", path && posix.join(folder, path)),
        // An export keeps each project in a folder of its own.
        find("path", path?.includes("/") ? posix.join(folder, path) : undefined),
        find(from.project, "name", path && posix.basename(path)),
        // Subfolders often count for themselves.
        numbered.filter(({ source }) => posix.dirname(source ?? "") === folder),
        numbered,
        find(from.project, "title", title),
      ];
      return ways.map((way) => way.filter((target) => target.id !== from.id)).find((way) => way.length > 0) ?? [];
    },
  };
}
