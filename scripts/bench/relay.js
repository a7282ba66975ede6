// The least that a call can cost in this design: stdio to one process, HTTP to a second, and 3 KB back, with no library and no store.
import { fork } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { createInterface } from "node:readline";

if (process.send) {
  const answer = JSON.stringify({ decision: "x".repeat(3000) });
  const server = createServer((asked, reply) => asked.resume().on("end", () => reply.end(answer)));
  server.listen(0, "127.0.0.1", () => process.send?.(Object(server.address()).port));
  process.on("disconnect", () => process.exit());
} else {
  const [port] = await once(fork(process.argv[1] ?? ""), "message");
  const serverInfo = { name: "relay", version: "1" };
  for await (const line of createInterface(process.stdin)) {
    const { id, method, params } = JSON.parse(line);
    const send = (/** @type {object} */ result) =>
      process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", id, result })}\n`);
    if (method === "initialize")
      send({ protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo });
    if (method !== "tools/call") continue;
    request({ host: "127.0.0.1", port, method: "POST" }, (reply) => {
      let text = "";
      reply
        .on("data", (chunk) => {
          text += chunk;
        })
        .on("end", () => send({ content: [{ type: "text", text }] }));
    }).end(line);
  }
  process.exit();
}
