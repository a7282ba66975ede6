import { resolve } from "node:path";
import { badInput, Failure, messageOf } from "../../common/failure.ts";
import { keepHeapSmall, keepNurserySmall } from "../../common/heap.ts";
import type { Settings } from "../../common/settings.ts";
import { createBackend } from "../../mcp-server/backend/client.ts";
import { importJson } from "../import/archive.ts";
import { draftImport } from "../import/drafts.ts";
import { readDocument, readRows } from "../import/read-file.ts";
import { failed, type Item, reportJson, reportText, skipped, wentWrong } from "../import/report.ts";
import { findSources, type SourceFile } from "../import/sources.ts";
import type { ImportFlags } from "../import/to-input.ts";
import { print, withProgress } from "../terminal.ts";

const UNREAD = "Only Markdown, text, CSV, XLSX and JSON files are read.";

export async function importPaths(paths: string[], flags: ImportFlags & { json?: boolean }, settings: Settings) {
  keepHeapSmall();
  keepNurserySmall();
  const files = findSources(paths);
  if (!files.some(({ format, problem }) => format || problem)) {
    throw badInput(
      `There is nothing to import in ${paths.map((path) => resolve(path)).join(", ")}, subfolders included. ${UNREAD}`,
    );
  }
  const backend = createBackend(settings);

  const items = await withProgress("Importing", async (tick) => {
    const drafts = draftImport(backend, flags, tick);

    async function importFile(file: SourceFile): Promise<Item[]> {
      const { path, format, problem } = file;
      if (problem) return [failed(path, problem)];
      if (!format) return [skipped(path, UNREAD)];
      if (format === "markdown") return [await drafts.addFile(file, () => readDocument(file))];
      if (format === "json") {
        const { items, rows } = await importJson(backend, path, flags, tick).catch((error) => {
          // The server's own trouble ends the import. A role that may not restore, or an unreadable file, ends only this file.
          if (error instanceof Failure && error.code !== "FORBIDDEN") throw error;
          return { items: [failed(path, messageOf(error))], rows: [] };
        });
        return items.concat(await drafts.addRows(file, rows));
      }
      const rows = await readRows(file, format, flags.map ?? {}).catch(messageOf);
      return typeof rows === "string" ? [failed(path, rows)] : drafts.addRows(file, rows);
    }

    const items: Item[] = [];
    for (const file of files) {
      const found = await importFile(file);
      for (const item of found.length > 0 ? found : [skipped(file.path, "It holds no entries.")]) items.push(item);
    }
    await drafts.finish();
    return items;
  });

  for (const piece of flags.json ? reportJson(items) : reportText(items)) await print(piece);
  if (flags.dryRun && !flags.json) console.error("This was a dry run: nothing was written.");
  if (items.some(wentWrong)) process.exitCode = 1;
}
