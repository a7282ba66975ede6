import { badInput } from "../../common/failure.ts";
import type { LinkKind, UpdateEntryInput } from "../generated.ts";
import type { Store } from "../store/engine.ts";
import type { Head } from "../store/entries.ts";
import { allSuccessors, LINK_KINDS, type Links } from "../store/links.ts";
import { findEntry, labelOf, notFound } from "./lookup.ts";

const MAX_LINKS = 200;

/** An entry's links once the lists in `input` have replaced theirs. A new entry has no `self` yet. */
export async function resolveLinks(
  store: Store,
  input: Pick<UpdateEntryInput, LinkKind>,
  before: Links,
  self?: Head,
): Promise<Links> {
  const links = { ...before };
  for (const kind of LINK_KINDS) {
    const ids = input[kind];
    if (ids) links[kind] = await targetsOf(store, kind, ids, self);
  }
  if (self && input.supersedes?.length) {
    const successors = await allSuccessors(store, self.seq);
    const closing = links.supersedes.find(({ seq }) => successors.has(seq));
    if (closing) {
      throw badInput(
        `supersedes would make a cycle: ${labelOf(closing)} already supersedes ${labelOf(self)}, directly or through others. Remove that link first.`,
      );
    }
  }
  return links;
}

async function targetsOf(store: Store, kind: LinkKind, ids: string[], self?: Head): Promise<Head[]> {
  if (ids.length > MAX_LINKS) throw badInput(`${kind} has ${ids.length} entries; give at most ${MAX_LINKS}.`);
  const targets = new Map<number, Head>();
  for (const id of ids) {
    const target = await findEntry(store, id);
    if (!target) throw badInput(`${kind}: ${await notFound(store, id)}`);
    if (target.seq === self?.seq) throw badInput(`${kind}: ${labelOf(self)} cannot link to itself.`);
    targets.set(target.seq, target);
  }
  return [...targets.values()].sort((a, b) => a.seq - b.seq);
}
