import type { ArchivePage, QueryArchiveArgs } from "../generated.ts";
import type { Store } from "../store/engine.ts";
import { entriesBySeq, type Head } from "../store/entries.ts";
import { importsOf } from "../store/imports.ts";
import { linksOfMany } from "../store/links.ts";
import { countersOf, projectKey } from "../store/projects.ts";
import { revisionsOfMany } from "../store/revisions.ts";
import { storedAfter } from "../store/search.ts";
import { checksumOf } from "./checksum.ts";
import { numberCursor } from "./cursor.ts";
import { checkProject } from "./input.ts";
import { howManyFit } from "./page-size.ts";

// Small pages, so that other callers hardly wait while an export runs.
const PAGE = 50;
const MAX_PAGE_CHARS = 1_000_000;

export async function archivePage(store: Store, { project, after }: Partial<QueryArchiveArgs>): Promise<ArchivePage> {
  const last = numberCursor(after) ?? 0;
  const key = projectKey(checkProject(project));
  const next = await storedAfter(store, { project: key }, last, PAGE + 1);
  const seqs = next.slice(0, Math.min(PAGE, howManyFit(next, MAX_PAGE_CHARS))).map(({ seq }) => seq);
  return {
    entries: seqs.length > 0 ? await archived(store, seqs) : [],
    counters: next.length > seqs.length ? [] : await countersOf(store, key),
    endCursor: next.length > seqs.length ? String(seqs.at(-1)) : null,
  };
}

async function archived(store: Store, seqs: number[]) {
  const [links, revisions, imports] = [
    await linksOfMany(store, seqs),
    await revisionsOfMany(store, seqs),
    await importsOf(store, seqs),
  ];
  const ids = (heads: Head[] = []) => heads.map(({ id }) => id);
  const rowsOf = <Row extends { entry: number }>(rows: Row[], seq: number) =>
    rows.filter(({ entry }) => entry === seq).map(({ entry, ...row }) => row);

  return (await entriesBySeq(store, seqs)).map(({ seq, size, inputHash, unlinked, ...entry }) => {
    const own = links[seqs.indexOf(seq)];
    return {
      ...entry,
      checksum: checksumOf(entry),
      supersedes: ids(own?.supersedes),
      amends: ids(own?.amends),
      relatesTo: ids(own?.relatesTo),
      history: rowsOf(revisions, seq),
      imports: rowsOf(imports, seq),
    };
  });
}
