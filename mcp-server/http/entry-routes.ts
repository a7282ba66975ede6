import { once } from "node:events";
import { type Request, type Response, Router } from "express";
import { Failure } from "../../common/failure.ts";
import { jsonBody } from "../../common/json-body.ts";
import { dispatch } from "../dispatch.ts";
import { collect } from "../tool-result.ts";
import { create } from "../tools/create.ts";
import { remove } from "../tools/delete.ts";
import { get } from "../tools/get.ts";
import { search } from "../tools/search.ts";
import type { Page } from "../tools/tool.ts";
import { update } from "../tools/update.ts";
import type { CallerOf } from "./mcp-route.ts";
import { argumentsOf } from "./request-arguments.ts";

export const ENTRY_ROUTES = [
  { method: "get", path: "/api/entries", tool: search, status: 200 },
  { method: "post", path: "/api/entries", tool: create, status: 201 },
  { method: "get", path: "/api/entries/{id}", tool: get, status: 200 },
  { method: "patch", path: "/api/entries/{id}", tool: update, status: 200 },
  { method: "delete", path: "/api/entries/{id}", tool: remove, status: 204 },
] as const;

export function entryRoutes(callerOf: CallerOf): Router {
  const router = Router();
  // A wildcard, so that the slash in a ref need not be encoded.
  const pattern = (path: string) => path.replace("{id}", "*id");

  for (const { method, path, tool, status } of ENTRY_ROUTES) {
    router[method](pattern(path), jsonBody, async (request, response) => {
      const answer = await dispatch(tool, argumentsOf(request), callerOf(request, response));
      if ("pages" in answer)
        return request.query.limit ? sendPage(answer.pages, request, response) : sendAll(answer.pages, response);
      if (status === 201) response.location(`${path}/${Object(answer.value).id}`);
      withNotes(response, answer.notes).status(status).json(answer.value);
    });
  }
  for (const path of new Set(ENTRY_ROUTES.map((route) => route.path))) {
    const allowed = ENTRY_ROUTES.filter((route) => route.path === path).map(({ method }) => method.toUpperCase());
    router.all(pattern(path), (_request, response) => {
      response.set("Allow", allowed.join(", "));
      throw new Failure("METHOD_NOT_ALLOWED", `${path} takes ${allowed.join(", ")}.`);
    });
  }
  return router;
}

async function sendPage(pages: AsyncIterable<Page>, request: Request, response: Response) {
  const { json, total, more } = await collect(pages);
  if (more.nextCursor) {
    const query = new URL(request.originalUrl, "http://host").searchParams;
    query.set("cursor", more.nextCursor);
    response.links({ next: `/api/entries?${query}` });
  }
  withNotes(response, more.notes).set("X-Total-Count", String(total)).type("json").send(json);
}

/** Holds one page at a time, and fetches the next when the client has taken it. */
async function sendAll(pages: AsyncIterable<Page>, response: Response) {
  const closed = once(response, "close");
  let separator = "";
  for await (const { items, total, notes } of pages) {
    if (!response.headersSent) withNotes(response, notes).set("X-Total-Count", String(total)).type("json").write("[");
    if (items.length === 0) continue;
    const chunk = separator + items.map(({ entry }) => JSON.stringify(entry)).join(",");
    await Promise.race([new Promise((written) => response.write(chunk, written)), closed]);
    if (response.destroyed) return;
    separator = ",";
  }
  response.end("]");
}

/** The bodies have no place for notes, so they go in a header: a JSON array in ASCII, of as many as a proxy accepts. */
function withNotes(response: Response, notes: string[] = []) {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const kept: string[] = [];
  for (const note of notes.map((note) => JSON.stringify(note).replace(/[^ -~]/g, escaped))) {
    if (`${kept},${note}`.length < 3000) kept.push(note);
  }
  return kept.length > 0 ? response.set("X-Notes", `[${kept}]`) : response;
}
