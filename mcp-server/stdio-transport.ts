import {
  INVALID_REQUEST,
  type JSONRPCMessage,
  PARSE_ERROR,
  parseJSONRPCMessage,
  type Transport,
} from "@modelcontextprotocol/server";
import { parseJson } from "./backend/http.ts";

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
    let partial = "";
    process.stdin.setEncoding("utf8").on("data", (chunk: string) => {
      const lines = chunk.split("\n");
      lines[0] = partial + lines[0];
      partial = lines.pop() ?? "";
      for (const line of lines) this.#receive(line);
    });
    process.stdin.on("end", () => {
      this.#receive(partial);
      this.onEnd();
    });
    process.stdout.on("error", this.onEnd);
  }

  #receive(line: string) {
    if (line.trim() === "") return;
    const value = parseJson(line.trim());
    let message: JSONRPCMessage;
    try {
      message = parseJSONRPCMessage(value);
    } catch {
      const error =
        value === undefined
          ? { code: PARSE_ERROR, message: "The line is not valid JSON. Send one JSON-RPC message on each line." }
          : { code: INVALID_REQUEST, message: "The line is JSON, but not a JSON-RPC 2.0 message." };
      void this.send({ jsonrpc: "2.0", id: Object(value).id ?? null, error });
      return;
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
