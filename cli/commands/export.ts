import { createWriteStream, existsSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, extname } from "node:path";
import { pipeline } from "node:stream/promises";
import { counted } from "../../common/counted.ts";
import { badInput, Failure, quote } from "../../common/failure.ts";
import { keepHeapSmall } from "../../common/heap.ts";
import type { Settings } from "../../common/settings.ts";
import { type Backend, createBackend } from "../../mcp-server/backend/client.ts";
import { allEntries } from "../all-entries.ts";
import { LEFT_OUT } from "../export/index-page.ts";
import { type ExportFlags, exportMarkdown, wouldOverwrite } from "../export/markdown.ts";
import { writeJson } from "../formats/json.ts";
import { csvHeader, csvRow } from "../formats/table/write.ts";
import { ArchiveDocument, type ArchiveQuery, ExportDocument, HeadsDocument } from "../generated.ts";
import { oneLine, withProgress } from "../terminal.ts";

type Format = "markdown" | "json" | "csv";

const CAVEATS = {
  markdown: `Markdown leaves out ${LEFT_OUT}. --format json keeps everything.`,
  csv: "CSV leaves out history and the originals of imported files, and Excel cuts a cell at 32,767 characters. --format json keeps everything.",
  json: undefined,
};

export async function exportLog(
  path: string,
  flags: ExportFlags & { format?: Format; json?: boolean },
  settings: Settings,
) {
  keepHeapSmall();
  const backend = createBackend(settings);
  const format =
    flags.format ?? (["json", "csv"] as const).find((name) => extname(path).toLowerCase() === `.${name}`) ?? "markdown";
  if (!flags.format && /\.(xlsx?|tsv|md|txt|db|zip)$/i.test(path)) {
    throw badInput(
      `ADL does not write ${extname(path)} files. Give a folder for Markdown, or a path that ends in .csv or .json.`,
    );
  }
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory() === (format !== "markdown")) {
    throw badInput(
      `${path} is a ${format === "markdown" ? "file, but Markdown needs a folder" : "folder. Give the path of a file"}.`,
    );
  }
  if (flags.project && (await allEntries(backend, HeadsDocument, flags.project).next()).done) {
    throw new Failure(
      "NOT_FOUND",
      `Project ${quote(flags.project)} not found. \`adl list\` shows the projects in its refs.`,
    );
  }

  let entries = 0;
  const leftovers = await withProgress("Exporting", async (showTick) => {
    const tick = () => {
      entries = showTick();
    };
    if (format === "markdown") return exportMarkdown(backend, path, flags, tick);
    const lines =
      format === "json"
        ? writeJson(archivePages(backend, flags.project), tick)
        : csvLines(backend, flags.project, tick);
    await writeWhole(path, lines, flags.overwrite);
    return [];
  });

  const note = CAVEATS[format];
  if (flags.json) console.log(JSON.stringify({ path, format, entries, note, leftovers }));
  else console.log([`Exported ${counted(entries, "entry", "entries")} to ${path}.`, note].filter(Boolean).join("\n"));
  for (const file of leftovers)
    console.error(`${oneLine(file)} is left from an earlier export. Remove it, or an import brings it back.`);
}

async function* archivePages(backend: Backend, project?: string) {
  let after: string | null = null;
  do {
    const { archive }: ArchiveQuery = await backend.request(ArchiveDocument, { project, after });
    yield archive;
    after = archive.endCursor;
  } while (after);
}

async function* csvLines(backend: Backend, project: string | undefined, tick: () => void) {
  const refs = (links: { ref: string }[]) => links.map(({ ref }) => ref);
  yield csvHeader();
  for await (const entry of allEntries(backend, ExportDocument, project)) {
    yield csvRow({
      ...entry,
      supersedes: refs(entry.supersedes),
      amends: refs(entry.amends),
      relatesTo: refs(entry.relatesTo),
    });
    tick();
  }
}

/** The file appears only once it is complete. */
async function writeWhole(path: string, lines: AsyncIterable<string>, overwrite = false) {
  if (!overwrite && existsSync(path)) throw wouldOverwrite(path);
  const partial = `${path}.${process.pid}.partial`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    await pipeline(lines, createWriteStream(partial, { flush: true }));
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}
