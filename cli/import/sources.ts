import { createHash } from "node:crypto";
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, extname, join, relative, resolve, sep } from "node:path";
import { codeOf, messageOf } from "../../common/failure.ts";
import { firstCommits, repositoryId } from "./git.ts";

export type Format = "markdown" | "csv" | "xlsx" | "json";

const FORMATS: Record<string, Format> = {
  ".md": "markdown",
  ".markdown": "markdown",
  ".mdx": "markdown",
  ".txt": "markdown",
  ".csv": "csv",
  ".tsv": "csv",
  ".xlsx": "xlsx",
  ".json": "json",
};

export interface SourceFile {
  /** As the user would write it. */
  path: string;
  /** Relative to the root, with forward slashes. */
  source: string;
  root: Root;
  format?: Format;
  problem?: string;
}

export type Root = ReturnType<typeof rootOf>;

/** The git repository that holds a folder, or else the folder. Every clone of a repository is the same origin. */
function rootOf(folder: string) {
  let top = folder;
  while (!existsSync(join(top, ".git")) && dirname(top) !== top) top = dirname(top);
  const inGit = existsSync(join(top, ".git"));
  const path = inGit ? top : folder;
  let commits: ReturnType<typeof firstCommits> | undefined;
  return {
    path,
    name: basename(path).normalize(),
    origin: createHash("sha256")
      .update((inGit && repositoryId(path)) || path)
      .digest("hex")
      .slice(0, 16),
    firstCommit(source: string) {
      commits ??= inGit ? firstCommits(path) : new Map();
      return commits.get(source);
    },
  };
}

/** The files at these paths, each once, in natural order. Hidden folders and node_modules are not searched. */
export function findSources(paths: string[]): SourceFile[] {
  const seen = new Set<string>();
  const roots = new Map<string, Root>();

  return paths.flatMap((given) => {
    const real = existsSync(given) ? realpathSync(given) : resolve(given);
    const folder = statSync(real, { throwIfNoEntry: false })?.isDirectory() ? real : dirname(real);
    const root = roots.get(folder) ?? rootOf(folder);
    roots.set(folder, root);

    function visit(path: string, absolute: string): SourceFile[] {
      const source = relative(root.path, absolute).split(sep).join("/").normalize();
      try {
        const identity = realpathSync.native(absolute);
        if (seen.has(identity)) return [];
        seen.add(identity);
        const stats = statSync(absolute);
        if (!stats.isDirectory())
          return [{ path, source, root, format: stats.isFile() ? formatOf(path, path === given) : undefined }];
        const names = readdirSync(absolute).filter((name) => !name.startsWith(".") && name !== "node_modules");
        return names.sort(byName).flatMap((name) => visit(join(path, name), join(absolute, name)));
      } catch (error) {
        return [
          { path, source, root, problem: codeOf(error) === "ENOENT" ? `There is no ${absolute}.` : messageOf(error) },
        ];
      }
    }
    return visit(given, real);
  });
}

const byName = new Intl.Collator("en", { numeric: true }).compare;

/** A file without an ending is text if the user named it. */
const formatOf = (path: string, named: boolean) => FORMATS[extname(path).toLowerCase() || (named ? ".txt" : "")];
