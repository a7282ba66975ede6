import { expressMiddleware } from "@as-integrations/express5";
import { type RequestHandler, Router } from "express";
import { httpApp } from "../common/http-app.ts";
import { jsonBody } from "../common/json-body.ts";
import { createLogger } from "../common/logger.ts";
import { traceOf } from "../common/observe.ts";
import { type Settings, storeHash } from "../common/settings.ts";
import { bearerOf, EXPOSED_HEADER, needsFirstToken } from "../common/tokens.ts";
import { startApollo } from "./apollo.ts";
import { createContext } from "./context.ts";
import { identify } from "./log/tokens.ts";
import { pages, playground } from "./pages.ts";
import { rateLimiter } from "./rate-limit.ts";
import { stopRoute } from "./stop.ts";
import { explained } from "./store/engine.ts";
import { closeStore, openStore } from "./store/open.ts";
import { hasTokens } from "./store/tokens.ts";

const NAME = "adl-graphql";

/** Opens the store and returns the request handler. Only a self-started server is given a way to `stop`. */
export async function openApp(settings: Settings, stop?: () => void) {
  const logger = createLogger(NAME, settings.logLevel);
  const store = await openStore(settings.database);
  const { exposed } = settings;
  if (exposed && !(await hasTokens(store))) throw needsFirstToken();
  const apollo = await startApollo(store, logger);
  const countRequest = rateLimiter(settings.rateLimit);

  const authenticate: RequestHandler = async (request, response, next) => {
    const viewer = await explained(
      store,
      identify(store, bearerOf(request), exposed || EXPOSED_HEADER in request.headers),
    );
    const trace = traceOf(response);
    trace.token = viewer.name;
    if (viewer.name) countRequest(viewer.name);
    response.locals.context = createContext(store, trace, viewer);
    next();
  };

  const routes = Router()
    .all(
      "/graphql",
      playground,
      authenticate,
      jsonBody,
      expressMiddleware(apollo, { context: async ({ res }) => res.locals.context }),
    )
    .use(pages)
    .post("/stop", stopRoute(stop));

  const handler = httpApp({
    name: NAME,
    settings,
    logger,
    routes,
    identity: { store: storeHash(settings.database) },
    checkHealth: () => explained(store, store.engine.ping()),
    errorBody: ({ code, message, retryAfter }) => ({ errors: [{ message, extensions: { code, retryAfter } }] }),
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
