import { once } from "node:events";
import { createServer, request } from "node:http";
import { buffer, text } from "node:stream/consumers";
import { atEnd, freePort } from "./processes.ts";

/** Some other program's HTTP server. `seen` collects what it was sent. */
export async function stranger(port, answer = (_request, response) => response.end("hello")) {
  const seen = [];
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    seen.push(`${request.method} ${request.url} ${body}`.trim());
    answer(request, response, body);
  });
  await once(server.listen(Number(port), "127.0.0.1"), "listening");
  atEnd(() => server.close().closeAllConnections());
  return seen;
}

/** A proxy to a GraphQL server that delivers the first request, and then loses its answer. */
export async function lossyProxy(origin) {
  const port = await freePort();
  const seen = await stranger(port, async ({ url, method }, response, body) => {
    const reply = await fetch(origin + url, { method, body, headers: { "content-type": "application/json" } });
    if (seen.length === 1) response.destroy();
    else response.end(await reply.text());
  });
  return { url: `http://127.0.0.1:${port}/graphql`, seen };
}

/** A request with headers that fetch does not let us set. */
export async function rawRequest(url, { body = undefined, ...options }) {
  const [response] = await once(request(url, options).end(body), "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}
