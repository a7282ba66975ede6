import { equal } from "node:assert/strict";
import { createReadStream, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { entryNumber } from "./corpus.ts";
import type { Stack } from "./programs.ts";
import type { Timings } from "./timings.ts";

const CLIENTS = 32;
const SECONDS = 3;

/** Times `adl_get` while other clients work the whole log. */
export async function timeUnderLoad(timings: Timings, stack: Stack, folder: string, size: number) {
  const [reader, other] = [await stack.stdio(), await stack.stdio()];
  const [[{ id }]] = await reader.call("adl_list", { limit: 1 });

  async function getsDuring(name: string, work: Promise<unknown>) {
    let done = false;
    const finished = work.finally(() => {
      done = true;
    });
    while (!done) {
      equal((await timings.time(name, () => reader.call("adl_get", { id })))[0].id, id);
      // Calls at random moments. Back to back, most would land in the gaps between the other client's requests.
      await sleep(Math.random() * 20);
    }
    await finished;
  }

  async function oneLetterSearches() {
    for (const ends = Date.now() + SECONDS * 1000; Date.now() < ends; ) {
      for (const decision of "ezx") equal((await other.call("adl_search", { decision, limit: 20 }))[0].length, 20);
    }
  }

  await getsDuring("get, idle", sleep(SECONDS * 1000));
  const file = join(folder, "log.json");
  await timings.time("export", () => stack.adl("export", file));
  equal(await entriesIn(createReadStream(file)), size);
  rmSync(file);
  await getsDuring("get, during an export", stack.adl("export", file));
  await getsDuring("get, during one-letter searches", oneLetterSearches());
  await Promise.all([reader.close(), other.close()]);

  equal(await entriesIn((await fetch(`${stack.mcp}/api/entries`)).body ?? []), size);
}

/** Counts the entries in JSON that is too large to parse. */
async function entriesIn(chunks: AsyncIterable<Uint8Array> | never[]) {
  const mark = '"lastEdited":';
  let [count, rest] = [0, ""];
  for await (const chunk of chunks) {
    const text = rest + Buffer.from(chunk).toString("latin1");
    count += text.split(mark).length - 1;
    rest = text.slice(1 - mark.length);
  }
  return count;
}

/** Requests a second through the plain routes, for a few seconds each. */
export async function throughput(stack: Stack, size: number) {
  let count = 0;
  async function perSecond(request: () => Promise<void>) {
    const [started, before] = [performance.now(), count];
    async function client() {
      for (; performance.now() - started < SECONDS * 1000; count++) await request();
    }
    await Promise.all(Array.from({ length: CLIENTS }, client));
    return ((count - before) * 1000) / (performance.now() - started);
  }
  async function get() {
    const ref = `bench/ADR-${1 + (count % size)}`;
    equal(Object((await stack.http(`${stack.mcp}/api/entries/${ref}`)).body).ref, ref);
  }
  async function create() {
    const { fields } = entryNumber(count);
    equal(Object((await stack.http(`${stack.mcp}/api/entries`, fields)).body).title, fields.title);
  }
  await perSecond(get);
  return { get: await perSecond(get), create: await perSecond(create) };
}
