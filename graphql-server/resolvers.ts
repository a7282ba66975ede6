import type { Resolvers } from "./generated.ts";
import { excerpt } from "./log/excerpt.ts";
import { findEntries } from "./log/find.ts";
import { findEntry } from "./log/lookup.ts";
import { createEntry, deleteEntry, updateEntry } from "./log/write.ts";

export const resolvers: Resolvers = {
  Query: {
    entry: async (_, { id }, { store }) => (await findEntry(store, id)) ?? null,
    entries: (_, args, { store }) => findEntries(store, args),
  },

  Mutation: {
    createEntry: (_, { input }, { store }) => createEntry(store, input),
    updateEntry: (_, { id, input }, { store }) => updateEntry(store, id, input),
    async deleteEntry(_, args, { store, logger }) {
      const id = await deleteEntry(store, args.id);
      logger.info({ id }, "entry deleted");
      return id;
    },
  },

  Entry: {
    decision: ({ decision }, _, { budget }) => budget.text(decision),
    excerpt: ({ decision, term }, _, { budget }) => excerpt(budget.text(decision), term),
  },

  EntryConnection: {
    nodes: ({ edges }, _, { budget }) => budget.items(edges).map(({ node }) => node),
    edges: ({ edges }, _, { budget }) => budget.items(edges),
    totalCount: (page) => page.total(),
    pageInfo: ({ edges, hasNextPage }) => ({ hasNextPage, endCursor: edges.at(-1)?.cursor }),
  },
};
