import { expressMiddleware } from "@as-integrations/express5";
import { Router } from "express";
import { httpApp } from "../common/http-app.ts";
import { jsonBody } from "../common/json-body.ts";
import { createLogger } from "../common/logger.ts";
import { type Settings, storeHash } from "../common/settings.ts";
import { startApollo } from "./apollo.ts";
import { createContext } from "./context.ts";
import { pages } from "./pages.ts";
import { stopRoute } from "./stop.ts";
import { closeStore, openStore, pingStore } from "./store/open.ts";

const NAME = "adl-graphql";

/** Opens the store and returns the request handler. Only a self-started server is given a way to `stop`. */
export async function openApp(settings: Settings, stop?: () => void) {
  const logger = createLogger(NAME, settings.logLevel);
  const store = await openStore(settings.database);
  const apollo = await startApollo(store, logger);

  const routes = Router()
    .use(pages)
    .all("/graphql", jsonBody, expressMiddleware(apollo, { context: async () => createContext(store, logger) }))
    .post("/stop", stopRoute(stop));

  const handler = httpApp({
    name: NAME,
    settings,
    logger,
    routes,
    identity: { store: storeHash(settings.database) },
    checkHealth: () => pingStore(store),
    errorBody: ({ code, message }) => ({ errors: [{ message, extensions: { code } }] }),
  });

  return {
    handler,
    logger,
    storeName: store.engine.name,
    async close() {
      await apollo.stop();
      await closeStore(store);
    },
  };
}
