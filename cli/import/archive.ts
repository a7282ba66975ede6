import { createReadStream } from "node:fs";
import { MAX_BODY_BYTES } from "../../common/body-limit.ts";
import { Failure, messageOf } from "../../common/failure.ts";
import type { Backend } from "../../mcp-server/backend/client.ts";
import type { Row } from "../formats/draft.ts";
import { readJson } from "../formats/json.ts";
import {
  type ArchivedEntryInput,
  type ArchivedLinksInput,
  type ArchivedRevisionInput,
  RestoreCountersDocument,
  RestoreEntriesDocument,
  RestoreLinksDocument,
  RestoreRevisionsDocument,
} from "../generated.ts";
import { batches, bytesOf } from "./batches.ts";
import { failed, type Item, skipped, wentWrong } from "./report.ts";
import type { ImportFlags } from "./to-input.ts";

/** Restores a JSON export as it is read. The entries of a plain JSON array come back as rows. */
export async function importJson(
  backend: Backend,
  path: string,
  { dryRun, overwrite, project, factSheet }: ImportFlags,
  tick: () => void,
) {
  const options = { dryRun, overwrite };
  const entries = batches((items: ArchivedEntryInput[]) => backend.request(RestoreEntriesDocument, { items, options }));
  const items: Item[] = [];
  const rows: Row[] = [];
  const linked: { item: Item; links: ArchivedLinksInput }[] = [];

  async function restore(entry: ArchivedEntryInput) {
    const [supersedes, amends, relatesTo] = [entry.supersedes ?? [], entry.amends ?? [], entry.relatesTo ?? []];
    const item = { ...failed(`${path}, entry ${items.length + 1}`, ""), bare: !entry.factSheets?.length };
    items.push(item);
    const { id, lastEdited } = entry;
    const tooLong = Array.isArray(entry.history) && bytesOf(entry) > MAX_BODY_BYTES * 0.9;

    await entries.add(tooLong ? { ...entry, history: [] } : entry, ({ linked: _, ...result }) => {
      Object.assign(item, result);
      if (project || factSheet)
        item.warnings.push("A JSON export is restored as it is: --project and --fact-sheet do not apply.");
      const force = result.outcome === "updated";
      const hasLinks = [supersedes, amends, relatesTo].flat().length > 0;
      if (!wentWrong(item) && (hasLinks || force))
        linked.push({ item, links: { id, lastEdited, force, supersedes, amends, relatesTo } });
      tick();
    });
    if (!tooLong) return;
    await entries.finish();
    if (!dryRun && (item.outcome === "created" || item.outcome === "unchanged"))
      await restoreHistory(backend, item, id, entry.history);
  }

  for await (const part of readJson(createReadStream(path))) {
    if ("entry" in part) await restore(part.entry);
    else if ("row" in part) rows.push(part.row);
    else if ("counters" in part) dryRun || (await backend.request(RestoreCountersDocument, part));
    else items.push(part.foreign ? skipped(path, part.problem) : failed(path, part.problem));
  }
  await entries.finish();

  const links = batches((items: ArchivedLinksInput[]) => backend.request(RestoreLinksDocument, { items }));
  const inFile = new Set(items.map(({ id }) => id));
  for (const { item, links: input } of linked) {
    const outside = [input.supersedes, input.amends, input.relatesTo].flat().filter((id) => !inFile.has(id));
    if (outside.length > 0)
      item.warnings.push(`Its links to ${outside.join(", ")} are kept only if the log has those entries.`);
    if (!dryRun)
      await links.add(input, ({ warnings, error }) => item.warnings.push(...warnings, ...(error ? [error] : [])));
  }
  await links.finish();
  return { items, rows };
}

async function restoreHistory(backend: Backend, item: Item, id: string, history: ArchivedRevisionInput[]) {
  try {
    for (const revision of history)
      await backend.request(RestoreRevisionsDocument, { id, revisions: [revision] }, { idempotent: true });
  } catch (error) {
    if (error instanceof Failure && error.code === "UNAVAILABLE") throw error;
    Object.assign(item, { outcome: "failed", error: `Its history is incomplete. ${messageOf(error)}` });
  }
}
