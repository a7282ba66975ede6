import { quote } from "../../common/failure.ts";
import type { Backend } from "../../mcp-server/backend/client.ts";
import { allEntries } from "../all-entries.ts";
import type { Reference } from "../formats/draft.ts";
import {
  CountDocument,
  HeadsDocument,
  type ImportedLinksInput,
  type ImportKeyInput,
  ImportLinksDocument,
  type LinkInput,
} from "../generated.ts";
import { batches } from "./batches.ts";
import { directoryOf, type Known } from "./directory.ts";
import { type Item, wentWrong } from "./report.ts";

export interface Imported extends Known {
  item: Item;
  key: ImportKeyInput;
  references: Reference[];
  /** Whether it stated links last time, which may have to go. */
  linked: boolean;
}

/** Links the imported entries and warns of shared numbers. All is worked out here, so that a dry run reports the same. */
export async function linkImported(backend: Backend, imported: Imported[], dryRun = false) {
  const directory = directoryOf(await withStored(backend, imported, dryRun));
  const queue = batches((items: ImportedLinksInput[]) => backend.request(ImportLinksDocument, { items }));
  const predecessors = new Map<string, string[]>();

  for (const entry of imported.filter(({ item }) => !wentWrong(item))) {
    const { warnings } = entry.item;
    const twins = directory.withNumber(entry).filter(({ id }) => id !== entry.id);
    if (twins.length > 0)
      warnings.push(`Its number ${entry.number} is a duplicate, shared with ${names(twins)}. Both are kept.`);

    const links: LinkInput[] = [];
    for (const reference of entry.references) {
      const [target, ...others] = directory.targetsOf(entry, reference);
      const link = target && linkFor(entry.id, reference.kind, target.id);
      const leftOut = (why: string) => warnings.push(`The link ${quote(reference.text)} ${why}, and was left out.`);
      if (!link) leftOut("leads to no known decision");
      else if (others.length > 0) leftOut(`could mean ${names([target, ...others])}`);
      else if (link.kind === "supersedes" && !addWithoutCycle(predecessors, link)) leftOut("would make a cycle");
      else links.push(link);
    }
    if (!dryRun && (links.length > 0 || entry.linked)) {
      await queue.add({ key: entry.key, links }, (result) =>
        warnings.push(...result.warnings, ...(result.error ? [result.error] : [])),
      );
    }
  }
  await queue.finish();
}

/** The imported entries, and the stored ones that they might refer to or share a number with. */
async function withStored(backend: Backend, imported: Imported[], dryRun: boolean): Promise<Known[]> {
  const known = new Map<string, Known>(imported.map((entry) => [entry.id, entry]));
  const projects = new Set(imported.map(({ project }) => project ?? undefined));
  const reachesOut = imported.some(({ references }) =>
    references.some(({ id, project }) => id || project !== undefined),
  );
  for (const project of reachesOut || projects.has(undefined) ? [undefined] : projects) {
    // Where this import has made every entry, there are no others to fetch.
    const made = imported.filter(
      (entry) => entry.item.outcome === "created" && (!project || entry.project === project),
    );
    if (!dryRun && (await backend.request(CountDocument, { project })).entries.totalCount === made.length) continue;
    for await (const head of allEntries(backend, HeadsDocument, project))
      if (!known.has(head.id)) known.set(head.id, head);
  }
  return [...known.values()];
}

const names = (entries: Known[]) =>
  entries
    .slice(0, 3)
    .map(({ title }) => quote(title))
    .join(" and ");

function linkFor(own: string, kind: Reference["kind"], other: string): LinkInput {
  if (kind === "supersededBy") return { source: other, kind: "supersedes", target: own };
  if (kind === "amendedBy") return { source: other, kind: "amends", target: own };
  // One order, so that both ends state the same link.
  return kind === "relatesTo" && other < own
    ? { source: other, kind, target: own }
    : { source: own, kind, target: other };
}

function addWithoutCycle(predecessors: Map<string, string[]>, { source, target }: LinkInput) {
  const earlier = new Set([target]);
  for (const id of earlier) for (const next of predecessors.get(id) ?? []) earlier.add(next);
  if (!earlier.has(source)) predecessors.set(source, [...(predecessors.get(source) ?? []), target]);
  return !earlier.has(source);
}
