import http from "node:http";
import { createRequire } from "node:module";

export interface Reply {
  status: number;
  /** The parsed JSON, or undefined when the body is something else. */
  body: unknown;
}

/** node:https is slow to load, and most backends are local. */
export const httpModule = (url: URL): Pick<typeof http, "Agent" | "request"> =>
  url.protocol === "https:" ? createRequire(import.meta.url)("node:https") : http;

export class TimedOut extends Error {}

/** One request and its reply. This takes about half the time of `fetch`, and lets the caller choose the socket. */
export function exchange(url: URL, options: http.RequestOptions, timeoutMs: number, body?: string): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const fail = (error: Error) => {
      clearTimeout(timer);
      reject(error);
    };
    const request = httpModule(url).request(url, options, (response) => {
      const chunks: Buffer[] = [];
      response.on("error", fail);
      response.on("data", (chunk) => chunks.push(chunk));
      response.on("end", () => {
        clearTimeout(timer);
        resolve({ status: response.statusCode ?? 0, body: parseJson(Buffer.concat(chunks).toString()) });
      });
    });
    const timer = setTimeout(() => {
      fail(new TimedOut(`no answer within ${timeoutMs / 1000} seconds`));
      request.destroy();
    }, timeoutMs);
    request.on("error", fail).end(body);
  });
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
