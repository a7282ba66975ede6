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
export function directoryOf(entries: Known[]) {
  type Key = Parameters<typeof key>;

  /** An index is built when it is first asked, since a large log rarely needs all of them. */
  function indexBy(keyOf: (entry: Known) => Key) {
    const index = new Map<string, Known[]>();
    return (...parts: Key) => {
      if (parts.at(-1) === undefined) return [];
      for (const entry of index.size === 0 ? entries : []) {
        const own = key(...keyOf(entry));
        index.get(own)?.push(entry) ?? index.set(own, [entry]);
      }
      return index.get(key(...parts)) ?? [];
    };
  }
  const byId = indexBy(({ id }) => [id]);
  const byNumber = indexBy(({ project, number }) => [project, number]);
  const byTitle = indexBy(({ project, title }) => [project, title]);
  const byPath = indexBy(({ source }) => [source && stem(source)]);
  const byName = indexBy(({ project, source }) => [project, source && posix.basename(stem(source))]);

  return {
    withNumber: ({ project, number }: Known) => byNumber(project, number),

    /** The entries that a reference may mean, by the most exact way that finds any. */
    targetsOf(from: Known, { id, file, number, project, title }: Reference): Known[] {
      const folder = posix.dirname(from.source ?? "");
      const path = (file && stem(file.replaceAll("\\", "/"))) || undefined;
      const atPath = byPath(path && posix.join(folder, path));
      const numbered = byNumber(project ?? from.project, number);
      const ways = [
        byId(id),
        atPath.filter((target) => key(target.project) === key(from.project)),
        // An export keeps each project in a folder of its own.
        path?.includes("/") ? atPath : [],
        byName(from.project, path && posix.basename(path)),
        // Subfolders often count for themselves.
        numbered.filter(({ source }) => posix.dirname(source ?? "") === folder),
        numbered,
        byTitle(from.project, title),
      ];
      return ways.map((way) => way.filter((target) => target.id !== from.id)).find((way) => way.length > 0) ?? [];
    },
  };
}
