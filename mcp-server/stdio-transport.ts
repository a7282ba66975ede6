import { isUtf8 } from "node:buffer";
import {
  INVALID_REQUEST,
  type JSONRPCMessage,
  PARSE_ERROR,
  parseJSONRPCMessage,
  type Transport,
} from "@modelcontextprotocol/server";
import { parseJson } from "./backend/http.ts";
import { withoutNullArguments } from "./protocol.ts";

/**
 * JSON-RPC in lines on stdin and stdout. The SDK's own transport ignores a malformed line, exits on a long one, and
 * drops the answers that are still owed when stdin ends. This one answers all three.
 */
export class StdioTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  readonly #unanswered = new Set<unknown>();
  #onAnswered = () => {};

  constructor(private readonly onEnd: () => void) {}

  async start() {
    let pieces: Buffer[] = [];
    process.stdin.on("data", (chunk: Buffer) => {
      let start = 0;
      for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n", start)) {
        this.#receive(Buffer.concat([...pieces, chunk.subarray(start, end)]));
        pieces = [];
        start = end + 1;
      }
      pieces.push(chunk.subarray(start));
    });
    process.stdin.on("end", () => {
      this.#receive(Buffer.concat(pieces));
      this.onEnd();
    });
    process.stdout.on("error", this.onEnd);
  }

  #receive(bytes: Buffer) {
    const line = bytes.toString().trim();
    if (line === "") return;
    const value = parseJson(line);
    const refuse = (code: number, message: string) =>
      void this.send({ jsonrpc: "2.0", id: Object(value).id ?? null, error: { code, message } });

    if (value === undefined || !isUtf8(bytes)) return refuse(PARSE_ERROR, "The line is not valid JSON in UTF-8.");
    let message: JSONRPCMessage;
    try {
      message = parseJSONRPCMessage(withoutNullArguments(value));
    } catch {
      return refuse(INVALID_REQUEST, "The line is JSON, but not a JSON-RPC 2.0 message.");
    }
    if ("method" in message) {
      // A subscription is a request that stays open, and a cancelled request gets no answer.
      if ("id" in message && message.method !== "subscriptions/listen") this.#unanswered.add(message.id);
      if (message.method === "notifications/cancelled") this.#settle(message.params?.requestId);
    }
    this.onmessage?.(message);
  }

  #settle(id: unknown) {
    this.#unanswered.delete(id);
    if (this.#unanswered.size === 0) this.#onAnswered();
  }

  async send(message: JSONRPCMessage) {
    await new Promise((written) => process.stdout.write(`${JSON.stringify(message)}\n`, written));
    if (!("method" in message)) this.#settle(message.id);
  }

  /** Stops reading, and resolves when every request has its answer. */
  async close() {
    process.stdin.pause();
    if (this.#unanswered.size > 0) {
      await new Promise<void>((resolve) => {
        this.#onAnswered = resolve;
      });
    }
    this.onclose?.();
  }
}
