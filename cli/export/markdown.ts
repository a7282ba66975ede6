import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Failure } from "../../common/failure.ts";
import type { Backend } from "../../mcp-server/backend/client.ts";
import { allEntries } from "../all-entries.ts";
import { readExported, writeMadr } from "../formats/madr.ts";
import { ExportDocument, type HeadFragment, HeadsDocument } from "../generated.ts";
import { fileNames } from "./file-names.ts";
import { type Indexed, indexPage } from "./index-page.ts";

export interface ExportFlags {
  project?: string;
  overwrite?: boolean;
}

export const wouldOverwrite = (path: string) =>
  new Failure("CONFLICT", `${path} exists already. Choose another path, or add --overwrite. Nothing was written.`);

export async function exportMarkdown(
  backend: Backend,
  folder: string,
  { project, overwrite }: ExportFlags,
  tick: () => void,
) {
  const heads: HeadFragment[] = [];
  for await (const head of allEntries(backend, HeadsDocument, project)) heads.push(head);
  const paths = fileNames(heads, !project);

  async function* files() {
    const indexed: Indexed[] = [];
    for await (const entry of allEntries(backend, ExportDocument, project)) {
      const path = paths.get(entry.id);
      if (!path) continue;
      const { id, ref, number, title, created, status, standing, supersedes, amends } = entry;
      indexed.push({ id, ref, project: entry.project, number, title, created, status, standing, supersedes, amends });
      yield { path: join(folder, path), text: writeMadr(entry, paths), isEntry: true };
    }
    yield { path: join(folder, "index.md"), text: indexPage(indexed, paths), isEntry: false };
  }

  if (!overwrite && existsSync(folder) && readdirSync(folder).length > 0) {
    for await (const { path, text } of files()) {
      const found = lstatSync(path, { throwIfNoEntry: false });
      if (found && !(found.isFile() && readFileSync(path, "utf8") === text)) throw wouldOverwrite(path);
    }
  }
  for await (const { path, text, isEntry } of files()) {
    mkdirSync(dirname(path), { recursive: true });
    // Replaces a link, where writing to it would reach outside the folder.
    rmSync(path, { force: true });
    writeFileSync(path, text);
    if (isEntry) tick();
  }
  return leftovers(folder, paths, overwrite);
}

/** Files of earlier exports, which an import would bring back. Overwriting removes those of entries that were renamed. */
function leftovers(folder: string, paths: Map<string, string>, overwrite = false): string[] {
  const written = new Set([...paths.values()].map((path) => join(folder, path)));
  const folders = new Set([folder, ...[...written].map((path) => dirname(path))]);
  const others = [...folders].flatMap((each) =>
    readdirSync(each, { withFileTypes: true }).flatMap((file) =>
      file.isFile() && file.name.endsWith(".md") ? join(each, file.name) : [],
    ),
  );
  return others.filter((path) => {
    const reading = written.has(path.normalize()) ? undefined : readExported(readFileSync(path, "utf8"));
    if (!reading || !("draft" in reading)) return false;
    if (overwrite && paths.has(reading.draft.id ?? "")) rmSync(path);
    return existsSync(path);
  });
}
