import { Failure } from "../../common/failure.ts";
import type { ImportedLinksInput, LinkInput } from "../generated.ts";
import { entryById } from "../store/entries.ts";
import { importByKey, importsOf, saveImport } from "../store/imports.ts";
import { linksOf } from "../store/links.ts";
import type { Edit, Writer } from "./edit.ts";
import { keyOf } from "./import.ts";
import { importBatch, refusal } from "./import-batch.ts";
import { saveFields } from "./save.ts";
import { applyUpdate } from "./write.ts";

const has = (links: LinkInput[], { source, kind, target }: LinkInput) =>
  links.some((link) => link.source === source && link.kind === kind && link.target === target);

/** Applies only what a file states differently from last time, so that links changed by hand stay changed. */
export const importLinks = (writer: Writer, files: ImportedLinksInput[]) =>
  importBatch(writer, files, {}, async (edit, { key, links }) => {
    const last = await importByKey(edit.store, keyOf(key));
    if (!last) throw new Failure("NOT_FOUND", "The file's entry was not found. Import the file again.");

    const warnings: string[] = [];
    const made: LinkInput[] = [];
    for (const link of links) {
      try {
        if (!has(last.links, link)) await setLink(edit, link, true);
        made.push(link);
      } catch (error) {
        warnings.push(`A link was left out. ${refusal(error)}`);
      }
    }
    await saveImport(edit.store, { ...last, links: made });
    for (const link of last.links) if (!has(links, link)) await dropLink(edit, link);
    return { outcome: "updated", warnings };
  });

async function setLink(edit: Edit, { source, kind, target }: LinkInput, present: boolean) {
  const entry = await entryById(edit.store, source);
  if (!entry) return;
  const links = await linksOf(edit.store, entry.seq);
  const others = links[kind].map(({ id }) => id).filter((id) => id !== target);
  await applyUpdate(edit, { entry, links }, { [kind]: present ? [...others, target] : others });
}

async function dropLink(edit: Edit, link: LinkInput) {
  const [source, target] = [await entryById(edit.store, link.source), await entryById(edit.store, link.target)];
  if (!source || !target) return;
  const files = await importsOf(edit.store, [source.seq, target.seq]);
  if (files.some((file) => has(file.links, link))) return;
  await setLink(edit, link, false);

  // Its own file may still say that it is superseded, without saying by what.
  const released = await entryById(edit.store, link.target);
  if (
    released?.standing === "Current" &&
    files.some((file) => file.entry === target.seq && file.standing === "Superseded")
  ) {
    await saveFields(edit, released, { standing: "Superseded" });
  }
}
