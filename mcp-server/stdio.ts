import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { toFailure } from "../common/failure.ts";
import type { Settings } from "../common/settings.ts";
import { onShutdown } from "../common/shutdown.ts";
import { createBackend } from "./backend/client.ts";
import { createMcpServer } from "./protocol.ts";
import { StdioTransport } from "./stdio-transport.ts";

/** Serves MCP until stdin ends. stdout carries the protocol and nothing else. */
export function runStdio(settings: Settings) {
  const caller = {
    settings,
    backend: createBackend(settings),
    fail: (error: unknown) => toFailure(error, console.error),
  };
  const transport = new StdioTransport(onShutdown((): Promise<void> => transport.close()));
  serveStdio(() => createMcpServer(caller), { transport });
}
