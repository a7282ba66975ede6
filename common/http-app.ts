import express, { type ErrorRequestHandler, type Request, type Router } from "express";
import { badInput, Failure, HTTP_STATUS, quote, toFailure } from "./failure.ts";
import { guard } from "./guard.ts";
import type { Logger } from "./logger.ts";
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

/** What both servers put around their routes: the guard, /healthz and errors as JSON. */
export function httpApp({ name, settings, logger, routes, checkHealth, identity, errorBody }: Service) {
  const explain = (error: unknown) =>
    error instanceof URIError
      ? badInput("The URL has a malformed percent-encoding. Encode text as UTF-8, and a percent sign as %25.")
      : toFailure(error, (err) => logger.error({ err }, "request failed"));

  const answerError: ErrorRequestHandler = (error, request, response, _next) => {
    const failure = explain(error);
    // Half a body has gone out: only a broken connection tells the client that it is not the whole.
    if (response.headersSent) response.destroy();
    else response.status(HTTP_STATUS[failure.code]).json(errorBody(failure, request));
  };

  return express()
    .disable("x-powered-by")
    .disable("etag")
    .use(guard(settings))
    .get("/healthz", async (_request, response) => {
      const error = await checkHealth().then(
        () => undefined,
        (cause) => explain(cause).message,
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
