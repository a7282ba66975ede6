import { randomUUID } from "node:crypto";
import type { RequestHandler, Response } from "express";
import { Counter, Histogram, Registry } from "prom-client";
import { type Failure, toFailure } from "./failure.ts";
import type { Logger } from "./logger.ts";

/** One request's line in the log, filled in as it runs. It never holds a user's text. */
export interface Trace {
  requestId: string;
  logger: Logger;
  token?: string | null;
  operation?: string | null;
  /** Counts an error, logs it if it is a fault, and returns what the caller may be told. */
  fail(error: unknown): Failure;
}

export const traceOf = (response: Response): Trace => response.locals.trace;

const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];

/** Gives each request an id, a line in the log and a place in the metrics. */
export function observer(logger: Logger) {
  const registry = new Registry();
  const metric = <Label extends string>(name: string, help: string, ...labelNames: Label[]) => ({
    name,
    help,
    labelNames,
    registers: [registry],
  });
  const requests = new Counter(metric("adl_requests_total", "HTTP requests", "route", "status"));
  const errors = new Counter(metric("adl_errors_total", "Errors that callers were given, also within a 200", "code"));
  const latency = new Histogram({
    ...metric("adl_request_duration_seconds", "Time to answer", "route"),
    buckets: SECONDS,
  });

  const trace: RequestHandler = (request, response, next) => {
    const started = performance.now();
    const given = request.get("x-request-id") ?? "";
    const requestId = /^[\w.:-]{1,100}$/.test(given) ? given : randomUUID();
    let error: string | undefined;
    const own: Trace = {
      requestId,
      logger: logger.child({ requestId }),
      fail(cause) {
        const failure = toFailure(cause, (err) => own.logger.error({ err }, "fault"));
        if (failure.code === "UNAVAILABLE") own.logger.warn(failure.message);
        error = failure.code;
        errors.inc({ code: error });
        return failure;
      },
    };
    response.locals.trace = own;
    response.setHeader("X-Request-Id", requestId);

    response.once("close", () => {
      // The route's pattern, since a path or a query string can hold a user's text.
      const route = typeof request.route?.path === "string" ? request.route.path : "other";
      const [status, ms] = [response.statusCode, Math.round((performance.now() - started) * 100) / 100];
      requests.inc({ route, status });
      latency.observe({ route }, ms / 1000);
      const level = route === "/healthz" || route === "/metrics" ? "debug" : "info";
      own.logger[level](
        { method: request.method, route, status, ms, operation: own.operation, token: own.token, error },
        "request",
      );
    });
    next();
  };

  const metrics: RequestHandler = async (_request, response) => {
    response.type(registry.contentType).send(await registry.metrics());
  };
  return { trace, metrics };
}
