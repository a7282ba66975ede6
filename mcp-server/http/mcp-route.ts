import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, type McpHttpHandler } from "@modelcontextprotocol/server";
import type * as express from "express";
import { type Failure, HTTP_STATUS } from "../../common/failure.ts";
import type { Caller } from "../dispatch.ts";
import { createMcpServer, withoutNullArguments } from "../protocol.ts";

export type CallerOf = (request: express.Request, response: express.Response) => Caller;

/** Streamable HTTP. Only the backend knows a token, so the answer is held back until it is clear that it took this one. */
export const mcpRoute =
  (callerOf: CallerOf): express.RequestHandler =>
  async (request, response) => {
    const caller = callerOf(request, response);
    let refusal: Failure | undefined;
    function fail(error: unknown) {
      const failure = caller.fail(error);
      if (failure.code === "UNAUTHENTICATED" || failure.code === "RATE_LIMITED") refusal = failure;
      return failure;
    }
    const handler = createMcpHandler(() => createMcpServer({ ...caller, fail }));

    const fetch: McpHttpHandler["fetch"] = async (...args) => {
      const reply = await handler.fetch(...args);
      if (!reply.body || request.body?.method === "subscriptions/listen") return reply;
      const body = await reply.text();
      if (!refusal) return new Response(body, reply);
      const { code, message, retryAfter } = refusal;
      const headers: Record<string, string> = retryAfter
        ? { "retry-after": String(retryAfter) }
        : { "www-authenticate": "Bearer" };
      return Response.json(
        { jsonrpc: "2.0", id: request.body?.id ?? null, error: { code: -32000, message } },
        { status: HTTP_STATUS[code], headers },
      );
    };
    await toNodeHandler({ fetch })(request, response, withoutNullArguments(request.body));
  };
