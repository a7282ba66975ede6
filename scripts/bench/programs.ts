import { equal } from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { exchange } from "../../mcp-server/backend/http.ts";
import { freePort } from "../free-port.ts";

export const PEER = "node_modules/@modelcontextprotocol/server-memory/dist/index.js";
export const STDIO = "mcp-server/server.js";

const children = new Set<ChildProcess>();
process.on("exit", () => {
  for (const child of children) child.kill();
});

export async function connect(script: string, env: Record<string, string>) {
  const client = new Client({ name: "adl-bench", version: "1" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [script], env, stderr: "ignore" }));
  return {
    close: () => client.close(),
    /** The parsed JSON of each text block. */
    async call(name: string, args: Record<string, unknown>) {
      const { content, isError } = await client.callTool({ name, arguments: args });
      const texts = (content as { text: string }[]).map(({ text }) => text);
      if (isError) throw new Error(texts[0]);
      return texts.map((text) => JSON.parse(text));
    },
  };
}

export type Stack = Awaited<ReturnType<typeof startStack>>;

/** Both servers with their default settings, on a store of their own. Each process notes its peak memory as it exits. */
export async function startStack(folder: string, database: string) {
  const [graphqlPort, mcpPort] = [await freePort(), await freePort()];
  const peaks = join(folder, `peaks-${graphqlPort}`);
  const env = { ADL_DATABASE: database, ADL_GRAPHQL_PORT: String(graphqlPort), ADL_MCP_PORT: String(mcpPort) };

  function measured(name: string) {
    const hook = `import { appendFileSync } from "node:fs"; process.on("exit", () =>
      appendFileSync(${JSON.stringify(peaks)}, "${name}:" + process.resourceUsage().maxRSS + "\\n"))`;
    return {
      ...env,
      NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} --import=data:text/javascript,${encodeURIComponent(hook)}`,
    };
  }

  function launch(name: string, ...args: string[]) {
    const child = spawn(process.execPath, args, {
      env: { PATH: process.env.PATH, ...measured(name) },
      stdio: "ignore",
    });
    children.add(child);
    return { child, exited: once(child, "exit") };
  }

  const servers = [launch("MCP HTTP server", STDIO, "--http"), launch("GraphQL server", "graphql-server/server.js")];
  const mcp = `http://127.0.0.1:${mcpPort}`;
  for (let tries = 0; tries < 200 && !(await fetch(`${mcp}/healthz`).catch(() => undefined))?.ok; tries++)
    await sleep(50);
  const agent = new Agent({ keepAlive: true });

  return {
    env,
    mcp,
    graphql: `http://127.0.0.1:${graphqlPort}/graphql`,
    stdio: () => connect(STDIO, measured("stdio server")),
    adl: async (command: string, ...args: string[]) =>
      equal((await launch(`adl ${command}`, "cli/adl.js", command, ...args).exited)[0], 0),
    http: (url: string, body?: object) =>
      exchange(
        new URL(url),
        { method: body ? "POST" : "GET", agent, headers: { "content-type": "application/json" } },
        30_000,
        JSON.stringify(body),
      ),

    /** Resolves to the peak megabytes of each kind of process. */
    async stop() {
      agent.destroy();
      for (const { child, exited } of servers) await (child.kill() && exited);
      const megabytes = new Map<string, number>();
      for (const [, name = "", kilobytes] of readFileSync(peaks, "utf8").matchAll(/(.*):(\d+)/g)) {
        megabytes.set(name, Math.max(megabytes.get(name) ?? 0, Number(kilobytes) / 1024));
      }
      return megabytes;
    },
  };
}
