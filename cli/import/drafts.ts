import { createHash } from "node:crypto";
import { messageOf } from "../../common/failure.ts";
import type { Backend } from "../../mcp-server/backend/client.ts";
import type { Draft, Reading, Row } from "../formats/draft.ts";
import { ImportEntriesDocument, type ImportedEntryInput } from "../generated.ts";
import { batches } from "./batches.ts";
import { type Imported, linkImported } from "./links.ts";
import { failed, type Item, skipped } from "./report.ts";
import type { SourceFile } from "./sources.ts";
import { type ImportFlags, type RowName, toInput } from "./to-input.ts";

type Read = Reading & { original: string };

/** Takes files and rows one by one. Each gets an item for the report, which is filled in by the time `finish` is done. */
export function draftImport(backend: Backend, flags: ImportFlags, tick: () => void) {
  const options = { dryRun: flags.dryRun, overwrite: flags.overwrite };
  const queue = batches((items: ImportedEntryInput[]) => backend.request(ImportEntriesDocument, { items, options }));
  const imported: Imported[] = [];
  const firstWithKey = new Map<string, string>();
  // These wait until all numbers that files bring are taken, and are read again then, so as not to fill the memory.
  const unnumbered: { date: string; send(): Promise<void> }[] = [];

  async function send(
    item: Item,
    file: SourceFile,
    { draft, original }: { draft: Draft; original: string },
    name?: RowName,
  ) {
    const { input, warnings: noted } = toInput(file, draft, original, name, flags);
    const { key, source } = input;
    const identity = key.id?.toLowerCase() ?? [key.project?.toLowerCase(), key.name].join("\0");
    const first = firstWithKey.get(identity);
    if (first) {
      const error = `It would overwrite the entry of ${first}, which has the same ${key.id ? "id" : "name"}. ${key.id ? "Remove the one that is out of date" : "Remove one, or give it its own --project"}.`;
      return void Object.assign(item, { outcome: "conflict", error });
    }
    firstWithKey.set(identity, item.path);

    // What is kept is copied, since a piece of a string keeps the whole file's text in memory.
    const { number, title, stated, warnings } = structuredClone({
      number: draft.number,
      title: draft.title,
      stated: draft.references,
      warnings: noted,
    });
    // In people's files ADR-7 is in the same project. In an export it is a ref, and so has none.
    const references = stated.map((link) =>
      draft.checksum && !link.file ? { ...link, project: link.project ?? "" } : link,
    );
    item.bare = !draft.factSheets?.length && !flags.factSheet?.length;
    await queue.add(input, ({ outcome, id, error, linked, warnings: more }) => {
      Object.assign(item, { outcome, id, error, warnings: warnings.concat(more), project: key.project });
      if (id) imported.push({ item, id, key, project: key.project ?? null, source, number, title, references, linked });
      tick();
    });
  }

  async function add(path: string, file: SourceFile, read: () => Read, name?: RowName): Promise<Item> {
    const reading = attempt(read);
    if ("skipped" in reading) return skipped(path, reading.skipped);
    if ("failed" in reading) return failed(path, reading.failed);
    const item = failed(path, "The file changed while it was being imported. Import it again.");
    if (reading.draft.number !== undefined) await send(item, file, reading, name);
    else unnumbered.push({ date: reading.draft.date ?? "9", send: sendLater(item, file, read, name) });
    return item;
  }

  const sendLater = (item: Item, file: SourceFile, read: () => Read, name?: RowName) => async () => {
    const reading = attempt(read);
    if ("draft" in reading) await send(item, file, reading, name);
  };

  return {
    addFile: (file: SourceFile, read: () => Read) => add(file.path, file, read),

    async addRows(file: SourceFile, rows: Row[]) {
      const names = rowNames(rows);
      const items: Item[] = [];
      for (const [index, row] of rows.entries())
        items.push(await add(`${file.path}, ${row.place}`, file, () => row, names[index]));
      return items;
    },

    async finish() {
      for (const { send } of unnumbered.sort((a, b) => a.date.localeCompare(b.date))) await send();
      await queue.finish();
      await linkImported(backend, imported, flags.dryRun);
    },
  };
}

function attempt(read: () => Read): Read {
  try {
    return read();
  } catch (error) {
    return { failed: messageOf(error), original: "" };
  }
}

/** A row is known by its number, else its title; where rows share those, by more of its content. Never by position. */
function rowNames(rows: Row[]): RowName[] {
  const candidates = rows.map((row) => {
    if (!("draft" in row)) return [];
    const { number, title, decision, project } = row.draft;
    const byTitle = `#${number ?? ""} ${title.toLowerCase()}`;
    const whole = `${byTitle} ${createHash("sha256").update(decision).digest("hex")}`;
    return [...(number === undefined ? [] : [`#${number}`]), byTitle, whole].map((name) => ({
      name,
      scope: `${project} ${name}`,
    }));
  });
  const uses = new Map<string, number>();
  for (const { scope } of candidates.flat()) uses.set(scope, (uses.get(scope) ?? 0) + 1);
  return candidates.map((names) => {
    const own = names.find(({ scope }) => uses.get(scope) === 1) ?? names.at(-1);
    return {
      name: own?.name ?? "",
      aliases: names.filter((other) => other !== own).map(({ name }) => name),
      byText: own === names.at(-1),
    };
  });
}
