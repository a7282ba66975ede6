import express, { type ErrorRequestHandler, type Request, type Router } from "express";
import { badInput, Failure, HTTP_STATUS, quote } from "./failure.ts";
import { guard } from "./guard.ts";
import type { Logger } from "./logger.ts";
import { observer, traceOf } from "./observe.ts";
import { version } from "./package.ts";
import type { Settings } from "./settings.ts";

interface Service {
  name: string;
  settings: Settings;
  logger: Logger;
  routes: Router;
  /** Throws when what the service depends on is out of reach. */
  checkHealth(): Promise<unknown>;
  /** More fields for /healthz. */
  identity?: object;
  /** The body of an error response, in the format that the route's callers expect. */
  errorBody(failure: Failure, request: Request): object;
}

/** What both servers put around their routes: tracing, the guard, /healthz, /metrics and errors as JSON. */
export function httpApp({ name, settings, logger, routes, checkHealth, identity, errorBody }: Service) {
  const { trace, metrics } = observer(logger);

  const answerError: ErrorRequestHandler = (error, request, response, _next) => {
    const malformed = "The URL has a malformed percent-encoding. Encode text as UTF-8, and a percent sign as %25.";
    const failure = traceOf(response).fail(error instanceof URIError ? badInput(malformed) : error);
    // Half a body has gone out: only a broken connection tells the client that it is not the whole.
    if (response.headersSent) return void response.destroy();
    if (failure.code === "UNAUTHENTICATED") response.set("WWW-Authenticate", "Bearer");
    if (failure.retryAfter) response.set("Retry-After", String(failure.retryAfter));
    response.status(HTTP_STATUS[failure.code]).json(errorBody(failure, request));
  };

  return express()
    .disable("x-powered-by")
    .disable("etag")
    .use(trace, guard(settings))
    .get("/metrics", metrics)
    .get("/healthz", async (_request, response) => {
      const error = await checkHealth().then(
        () => undefined,
        (cause) => traceOf(response).fail(cause).message,
      );
      response
        .status(error ? 503 : 200)
        .json({ service: name, status: error ? "unavailable" : "ok", version, ...identity, error });
    })
    .use(routes)
    .use((request) => {
      throw new Failure("NOT_FOUND", `Route ${request.method} ${quote(request.path)} not found.`);
    })
    .use(answerError);
}
