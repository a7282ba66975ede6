import { expect, test } from "vitest";
import { startApollo } from "../graphql-server/apollo.ts";
import { createContext } from "../graphql-server/context.ts";
import { closeStore, openStore } from "../graphql-server/store/open.ts";
import { startLog } from "./harness/stack.ts";

test("a page of entries with their links takes as many SQL statements at any length", async () => {
  const log = await startLog();
  let previous = await log.create();
  for (let n = 0; n < 40; n++) previous = await log.create({ status: "Approved", supersedes: [previous.id] });

  const store = await openStore(log.env.ADL_DATABASE);
  const apollo = await startApollo(store, console);
  async function statementsFor(first) {
    let count = 0;
    const db = store.db.withPlugin({
      transformQuery: ({ node }) => node,
      transformResult: async ({ result }) => ++count && result,
    });
    const query = `{ entries(first: ${first}) { nodes { supersedes { decision } supersededBy { ref } relatesTo { id } } } }`;
    const { body } = await apollo.executeOperation(
      { query },
      { contextValue: createContext({ ...store, db }, {}, { role: "reader" }) },
    );
    expect(body.singleResult.data.entries.nodes.flatMap(({ supersedes }) => supersedes)).toHaveLength(first);
    return count;
  }

  expect([await statementsFor(2), await statementsFor(40)]).toEqual([4, 4]);
  await closeStore(store);
});
