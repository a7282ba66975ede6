import { exitWith } from "../common/failure.ts";
import { keepHeapSmall } from "../common/heap.ts";
import { listen, PortTaken } from "../common/listen.ts";
import { localUrl, readSettings, type Settings } from "../common/settings.ts";
import { onShutdown } from "../common/shutdown.ts";
import { stopSelfStarted } from "./stop.ts";

const selfStarted = process.argv.includes("--self-started");

async function main() {
  const settings = readSettings(process.env);

  // The port is the lock between racing starts, so take it before the slow part: loading Apollo.
  const listener = await takePort(settings);
  // Otherwise graphql-js and Express run checks that are meant for development.
  process.env.NODE_ENV ??= "production";
  const { openApp } = await import("./app.ts");
  const app = await openApp(settings, selfStarted ? () => shutDown() : undefined);
  keepHeapSmall();
  const shutDown = onShutdown(async () => {
    await listener.close();
    await app.close();
  });

  const idle = selfStarted
    ? setTimeout(() => (listener.isBusy() ? idle?.refresh() : shutDown()), settings.idleExitSeconds * 1000)
    : undefined;
  listener.serve((request, response) => {
    if (!/^\/(healthz|metrics)/.test(request.url ?? "")) idle?.refresh();
    app.handler(request, response);
  });

  app.logger.info(
    { url: `${localUrl(settings.host, settings.graphqlPort)}/graphql`, store: app.storeName },
    "listening",
  );
  process.send?.("ready");
}

/** A server that someone starts displaces a self-started one, again if a busy client restarts that first. */
async function takePort(settings: Settings) {
  for (let tries = 1; ; tries++) {
    try {
      return await listen(settings.host, settings.graphqlPort, "ADL_GRAPHQL_PORT");
    } catch (error) {
      const mayDisplace = error instanceof PortTaken && !selfStarted && tries < 5;
      if (!(mayDisplace && (await stopSelfStarted(settings)))) throw error;
    }
  }
}

// Losing the race for the port is no failure: the caller uses the winner.
main().catch((error) => (selfStarted && error instanceof PortTaken ? process.exit(0) : exitWith(error)));
