import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, INVALID_REQUEST, PARSE_ERROR } from "@modelcontextprotocol/server";
import { type Request, Router } from "express";
import type { Failure } from "../../common/failure.ts";
import { httpApp } from "../../common/http-app.ts";
import { jsonBody } from "../../common/json-body.ts";
import type { Logger } from "../../common/logger.ts";
import type { Settings } from "../../common/settings.ts";
import { createBackend } from "../backend/client.ts";
import { type Caller, dispatch, listTools, toolNamed } from "../dispatch.ts";
import { createMcpServer, withoutNullArguments } from "../protocol.ts";
import { errorResult, toolResult } from "../tool-result.ts";
import { entryRoutes } from "./entry-routes.ts";
import { openApiDocument } from "./openapi.ts";
import { argumentsOf } from "./request-arguments.ts";

export function createApp(settings: Settings, logger: Logger) {
  const backend = createBackend(settings);
  const caller: Caller = { settings, backend, reportFault: (err) => logger.error({ err }, "call failed") };
  const mcp = toNodeHandler(createMcpHandler(() => createMcpServer(caller)));

  const routes = Router()
    .all("/mcp", jsonBody, (request, response) => mcp(request, response, withoutNullArguments(request.body)))
    .get("/tools", (_request, response) => response.json(listTools(settings)))
    .post("/tools/:name", jsonBody, async (request, response) => {
      const answer = await dispatch(toolNamed(String(request.params.name)), argumentsOf(request), caller);
      response.json(await toolResult(answer, settings.maxResultChars));
    })
    .get("/openapi.json", (_request, response) => response.json(openApiDocument(settings)))
    .use(entryRoutes(caller));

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
