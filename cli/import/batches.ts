import { MAX_BODY_BYTES } from "../../common/body-limit.ts";
import { Failure } from "../../common/failure.ts";
import type { ResultFragment } from "../generated.ts";

const MAX_ITEMS = 200;
const TARGET_BYTES = MAX_BODY_BYTES / 4;

type Result = ResultFragment;

export const bytesOf = (value: unknown) => Buffer.byteLength(JSON.stringify(value));

/** Sends items in order, in batches. The next batch is filled while the server works on the last. */
export function batches<Input>(send: (inputs: Input[]) => Promise<{ results: Result[] }>) {
  type Queued = { input: Input; done(result: Result): void };
  let queue: Queued[] = [];
  let bytes = 0;
  let sending = Promise.resolve();

  async function deliver(batch: Queued[]) {
    try {
      const { results } = await send(batch.map(({ input }) => input));
      for (const [index, result] of results.entries()) batch[index]?.done(result);
    } catch (error) {
      if (!(error instanceof Failure && ["BAD_USER_INPUT", "PAYLOAD_TOO_LARGE"].includes(error.code))) throw error;
      // The request was refused as a whole. Sent one by one, only the item at fault fails.
      if (batch.length > 1) for (const queued of batch) await deliver([queued]);
      else batch[0]?.done({ outcome: "failed", id: null, linked: false, error: error.message, warnings: [] });
    }
  }

  async function sendQueue() {
    await sending;
    if (queue.length > 0) sending = deliver(queue);
    // A failure is thrown where `sending` is next awaited.
    sending.catch(() => {});
    [queue, bytes] = [[], 0];
    // Reading files never waits, so give the request its turn to go out.
    await new Promise((resolve) => setTimeout(resolve));
  }

  return {
    async add(input: Input, done: Queued["done"]) {
      const size = bytesOf(input);
      if (queue.length >= MAX_ITEMS || bytes + size > TARGET_BYTES) await sendQueue();
      queue.push({ input, done });
      bytes += size;
    },
    async finish() {
      await sendQueue();
      await sending;
    },
  };
}
