import { guarded } from "./access.ts";
import type { Context } from "./context.ts";
import type { MutationResolvers, QueryResolvers, Resolvers } from "./generated.ts";
import { archivePage } from "./log/archive.ts";
import { checksumOf } from "./log/checksum.ts";
import { excerpt } from "./log/excerpt.ts";
import { renameFactSheet } from "./log/fact-sheets.ts";
import { type Found, findEntries } from "./log/find.ts";
import { historyOf, revertEntry } from "./log/history.ts";
import { importEntries } from "./log/import.ts";
import { importLinks } from "./log/import-links.ts";
import { checkProject } from "./log/input.ts";
import { lineageOf } from "./log/lineage.ts";
import { entriesFrom, findEntry, refOf, requireEntry } from "./log/lookup.ts";
import { restoreCounters, restoreEntries, restoreLinks, restoreRevisions } from "./log/restore.ts";
import { readSection } from "./log/sections.ts";
import { createEntry, deleteEntry, updateEntry } from "./log/write.ts";
import { originalOf } from "./store/imports.ts";
import type { Links } from "./store/links.ts";
import { projectKey } from "./store/projects.ts";
import { factSheetTallies, projectTallies } from "./store/tallies.ts";

/** What was loaded for an earlier field of the request is out of date after a write. */
function writer(context: Context) {
  context.links.clearAll();
  context.texts.clearAll();
  return context;
}

function textOf({ seq, size, decision }: Found, { budget, texts }: Context) {
  budget.chars(size);
  return decision ?? texts.load(seq);
}

const linked =
  (field: keyof Links) =>
  ({ seq, unlinked }: Found, _: unknown, { budget, links }: Context) =>
    unlinked ? [] : links.load(seq).then((all) => budget.items(all[field]));

export const resolvers: Resolvers = {
  Query: guarded<QueryResolvers>({
    entry: async (_, { id }, { store }) => (await findEntry(store, id)) ?? null,
    existingEntry: (_, { id }, { store }) => requireEntry(store, id),
    entries: (_, args, { store }) => findEntries(store, args),
    entriesBySource: async (_, args, { store, budget }) => budget.items(await entriesFrom(store, args)),
    lineage: (_, args, { store }) => lineageOf(store, args),
    factSheets: (_, { project }, { store }) => factSheetTallies(store, projectKey(checkProject(project))),
    projects: (_, __, { store }) => projectTallies(store),
    viewer: (_, __, { viewer }) => viewer,
    archive: (_, args, { store }) => archivePage(store, args),
  }),

  Mutation: guarded<MutationResolvers>({
    createEntry: (_, { input }, context) => createEntry(writer(context), input),
    updateEntry: (_, { id, input }, context) => updateEntry(writer(context), id, input),
    revertEntry: (_, { id, input }, context) => revertEntry(writer(context), id, input),
    renameFactSheet: (_, { input }, context) => renameFactSheet(writer(context), input),
    async deleteEntry(_, args, context) {
      const id = await deleteEntry(writer(context), args.id);
      context.trace.logger.info({ id, token: context.token }, "entry deleted");
      return id;
    },
    importEntries: (_, { entries, options }, context) => importEntries(writer(context), entries, options ?? {}),
    importLinks: (_, { files }, context) => importLinks(writer(context), files),
    restoreEntries: (_, { entries, options }, context) => restoreEntries(writer(context), entries, options ?? {}),
    restoreRevisions: (_, { id, revisions }, context) => restoreRevisions(writer(context), id, revisions),
    restoreLinks: (_, { entries }, context) => restoreLinks(writer(context), entries),
    restoreCounters: (_, { counters }, context) => restoreCounters(writer(context), counters),
    notes: (_, __, { notes }) => notes,
  }),

  Entry: {
    ref: refOf,
    decision: (entry, _, context) => textOf(entry, context),
    excerpt: async (entry, _, context) => excerpt(await textOf(entry, context), entry.sought),
    section: async (entry, { heading }, context) => readSection(await textOf(entry, context), heading),
    checksum: async (entry, _, context) => checksumOf({ ...entry, decision: await textOf(entry, context) }),
    original({ seq, size }, _, { store, budget }) {
      budget.chars(size);
      return originalOf(store, seq);
    },
    history: (entry, args, { store }) => historyOf(store, entry, args),
    supersedes: linked("supersedes"),
    amends: linked("amends"),
    relatesTo: linked("relatesTo"),
    supersededBy: linked("supersededBy"),
    amendedBy: linked("amendedBy"),
  },

  EntryConnection: {
    nodes: ({ edges }, _, { budget }) => budget.items(edges).map(({ node }) => node),
    edges: ({ edges }, _, { budget }) => budget.items(edges),
    totalCount: (page) => page.total(),
    pageInfo: ({ edges, hasNextPage }) => ({ hasNextPage, endCursor: edges.at(-1)?.cursor }),
    notes: (page) => page.notes(),
  },

  RevisionConnection: {
    nodes({ size, load }, _, { budget }) {
      budget.chars(size);
      return load().then(budget.items);
    },
  },
};
