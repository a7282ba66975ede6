import { deepEqual, equal, ok } from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { GetEntryDocument } from "../../mcp-server/generated.ts";
import { COMMON_WORD, ENTRIES_PER_SYSTEM, entityNumber, entryNumber, isLinked, randomFrom } from "./corpus.ts";
import { connect, PEER, STDIO, type Stack } from "./programs.ts";
import { Timings } from "./timings.ts";

const ROUNDS = 25;
const CALLS_A_ROUND = 20;
const WARM_UP_ROUNDS = 10;
const PEER_UP_TO = 10_000;

/** Times single calls, ours and the peer's in turns, and checks every answer. Resolves to the size of the log afterwards. */
export async function timeCalls(timings: Timings, stack: Stack, folder: string, size: number) {
  const random = randomFrom(size);
  const anyEntry = () => Math.floor(random() * size);
  let [next, nextOfPeer] = [size, size];
  const isCommon = (n: number) => Number(entryNumber(n).fields.decision.includes(COMMON_WORD));
  let common = 0;
  for (let n = 0; n < size; n++) common += isCommon(n);

  const adl = await stack.stdio();
  const relay = await connect("scripts/bench/relay.js", {});
  const peerEnv = { MEMORY_FILE_PATH: join(folder, "memory.jsonl") };
  const peer = size <= PEER_UP_TO ? await connect(PEER, peerEnv) : undefined;
  for (let n = 0; peer && n < size; n++)
    appendFileSync(peerEnv.MEMORY_FILE_PATH, `${JSON.stringify({ type: "entity", ...entityNumber(n) })}\n`);

  async function ours(timings: Timings) {
    const batch = Array.from({ length: CALLS_A_ROUND }, () => ({ ...entryNumber(anyEntry()), id: "" }));
    const search = (name: string, args: Record<string, unknown>) =>
      timings.time(name, () => adl.call("adl_search", args));

    for (const entry of batch) {
      const [found] = await search("search, one hit", { decision: entry.unique });
      deepEqual([found.length, found[0].title], [1, entry.fields.title]);
      entry.id = found[0].id;
    }
    // Each get is of another entry, whose pages no search has just read.
    for (const n of batch.map(anyEntry)) {
      const [found] = await timings.time("get", () => adl.call("adl_get", { id: `bench/ADR-${n + 1}` }));
      ok(found.decision.endsWith(entryNumber(n).fields.decision));
      equal("amends" in found, isLinked(n));
    }
    for (const n of batch.map(anyEntry)) {
      const variables = { id: `bench/ADR-${n + 1}`, full: true, heading: "", history: false };
      const request = { query: String(GetEntryDocument), variables };
      const { body } = await timings.time("get, straight to GraphQL", () => stack.http(stack.graphql, request));
      ok(Object(body).data.existingEntry.decision.endsWith(entryNumber(n).fields.decision));
    }
    for (const { id } of batch) {
      equal((await timings.time("get, from a bare relay", () => relay.call("get", { id })))[0].decision.length, 3000);
    }
    for (const { id, fields, question } of batch.slice(0, 5)) {
      const [page, more] = await search("first 20 for a common word", { decision: COMMON_WORD, limit: 20 });
      deepEqual([page.length, more.total], [20, common]);
      equal((await search("governs", { governs: fields.factSheets[0] }))[0].length, ENTRIES_PER_SYSTEM);
      equal((await search("query", { query: question }))[0][0].id, id);
    }
    for (const n of batch.map(() => next++)) {
      const { fields } = entryNumber(n);
      common += isCommon(n);
      equal((await timings.time("create", () => adl.call("adl_create", fields)))[0].title, fields.title);
    }
  }

  async function theirs(timings: Timings) {
    if (!peer) return;
    const n = anyEntry();
    const [entity, added] = [entityNumber(n), entityNumber(nextOfPeer++)];
    deepEqual((await timings.time("peer: get", () => peer.call("open_nodes", { names: [entity.name] })))[0].entities, [
      entity,
    ]);
    const query = entryNumber(n).unique;
    deepEqual((await timings.time("peer: search, one hit", () => peer.call("search_nodes", { query })))[0].entities, [
      entity,
    ]);
    deepEqual((await timings.time("peer: create", () => peer.call("create_entities", { entities: [added] })))[0], [
      added,
    ]);
    await (await timings.time("spawn to initialized", () => connect(STDIO, stack.env))).close();
    await (await timings.time("peer: spawn to initialized", () => connect(PEER, peerEnv))).close();
  }

  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    const kept = round < 0 ? new Timings() : timings;
    await theirs(kept);
    await ours(kept);
  }
  await Promise.all([adl.close(), relay.close(), peer?.close()]);
  return next;
}
