import { badInput, exitWith } from "../common/failure.ts";
import { listen, PortTaken } from "../common/listen.ts";
import { isLoopback, localUrl, readSettings } from "../common/settings.ts";
import { onShutdown } from "../common/shutdown.ts";

const selfStarted = process.argv.includes("--self-started");

async function main() {
  const settings = readSettings(process.env);
  if (!isLoopback(settings.host))
    throw badInput("ADL_HOST must be a loopback address, since anyone who can connect can write.");

  // The port is the lock between racing starts, so take it before the slow part: loading Apollo.
  const listener = await listen(settings.host, settings.graphqlPort, "ADL_GRAPHQL_PORT");
  const { openApp } = await import("./app.ts");
  const app = await openApp(settings, selfStarted ? () => shutDown() : undefined);
  const shutDown = onShutdown(async () => {
    await listener.close();
    await app.close();
  });

  const idle = selfStarted
    ? setTimeout(() => (listener.isBusy() ? idle?.refresh() : shutDown()), settings.idleExitSeconds * 1000)
    : undefined;
  listener.serve((request, response) => {
    if (!request.url?.startsWith("/healthz")) idle?.refresh();
    app.handler(request, response);
  });

  app.logger.info(
    { url: `${localUrl(settings.host, settings.graphqlPort)}/graphql`, store: app.storeName },
    "listening",
  );
  process.send?.("ready");
}

// Losing the race for the port is no failure: the caller uses the winner.
main().catch((error) => (selfStarted && error instanceof PortTaken ? process.exit(0) : exitWith(error)));
