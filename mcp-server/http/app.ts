import { INVALID_REQUEST, PARSE_ERROR } from "@modelcontextprotocol/server";
import { type Request, Router } from "express";
import type { Failure } from "../../common/failure.ts";
import { httpApp } from "../../common/http-app.ts";
import { jsonBody } from "../../common/json-body.ts";
import type { Logger } from "../../common/logger.ts";
import { traceOf } from "../../common/observe.ts";
import type { Settings } from "../../common/settings.ts";
import { bearerOf, EXPOSED_HEADER } from "../../common/tokens.ts";
import { connectBackend } from "../backend/client.ts";
import { dispatch, listTools, toolNamed } from "../dispatch.ts";
import { errorResult, toolResult } from "../tool-result.ts";
import { entryRoutes } from "./entry-routes.ts";
import { type CallerOf, mcpRoute } from "./mcp-route.ts";
import { openApiDocument } from "./openapi.ts";
import { argumentsOf } from "./request-arguments.ts";

export function createApp(settings: Settings, logger: Logger) {
  const backend = connectBackend(settings);
  const exposed = settings.exposed ? { [EXPOSED_HEADER]: "true" } : undefined;

  /** Calls go out with the caller's token, never with one of this server's own. */
  const callerOf: CallerOf = (request, response) => {
    const { requestId, fail } = traceOf(response);
    return {
      settings,
      fail,
      backend: backend.as({ token: bearerOf(request), headers: { "x-request-id": requestId, ...exposed } }),
    };
  };

  const routes = Router()
    .all("/mcp", jsonBody, mcpRoute(callerOf))
    .get("/tools", (_request, response) => response.json(listTools(settings)))
    .post("/tools/:name", jsonBody, async (request, response) => {
      const answer = await dispatch(
        toolNamed(String(request.params.name)),
        argumentsOf(request),
        callerOf(request, response),
      );
      response.json(await toolResult(answer, settings.maxResultChars));
    })
    .get("/openapi.json", (_request, response) => response.json(openApiDocument(settings)))
    .use(entryRoutes(callerOf));

  return httpApp({ name: "adl-mcp", settings, logger, routes, checkHealth: backend.checkHealth, errorBody });
}

function errorBody(failure: Failure, { path }: Request) {
  const { code, message } = failure;
  if (path.startsWith("/tools")) return errorResult(failure);
  if (!path.startsWith("/mcp")) return { error: { code, message } };
  return {
    jsonrpc: "2.0",
    id: null,
    error: { code: code === "BAD_USER_INPUT" ? PARSE_ERROR : INVALID_REQUEST, message },
  };
}
