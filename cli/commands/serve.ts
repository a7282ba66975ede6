import { fork } from "node:child_process";
import { once } from "node:events";
import { badInput } from "../../common/failure.ts";
import { packagePath } from "../../common/package.ts";
import { type Environment, localUrl, type Settings } from "../../common/settings.ts";
import { localBackendUrl } from "../../mcp-server/backend/local.ts";

/** Runs both servers as children. When one of them ends, or on Ctrl-C, all do. */
export async function serve(settings: Settings, env: Environment) {
  if (settings.graphqlPort === settings.mcpPort) throw badInput("ADL_GRAPHQL_PORT and ADL_MCP_PORT must differ.");

  const graphqlUrl = localBackendUrl(settings).href;
  const graphql = start("graphql-server/server.js", [], env);
  const mcp = start("mcp-server/server.js", ["--http"], { ...env, ADL_GRAPHQL_URL: settings.graphqlUrl ?? graphqlUrl });

  const interrupted = new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
  const ended = Promise.race([interrupted, graphql.exited, mcp.exited]);
  const started = await Promise.race([
    Promise.all([graphql.ready, mcp.ready]).then(() => true),
    ended.then(() => false),
  ]);
  if (started) {
    const mcpUrl = localUrl(settings.host, settings.mcpPort);
    console.log(`
ADL is running. Ctrl-C stops it.

  Web UI                  ${new URL("/", graphqlUrl)}
  GraphQL and playground  ${graphqlUrl}
  MCP over HTTP           ${mcpUrl}/mcp
  Plain HTTP              ${mcpUrl}/api/entries
`);
  }
  await ended;

  // The MCP server goes first, since the calls that it is finishing need the backend.
  const codes = [await mcp.stop(), await graphql.stop()];
  process.exit(codes.every((code) => code === 0) ? 0 : 1);
}

function start(script: string, args: string[], env: Environment) {
  const child = fork(packagePath(script), args, { env, stdio: ["ignore", "inherit", "inherit", "ipc"] });
  const exited = once(child, "exit");
  return {
    ready: once(child, "message"),
    exited,
    async stop(): Promise<unknown> {
      if (child.connected) child.disconnect();
      return (await exited)[0];
    },
  };
}
