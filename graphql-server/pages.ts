import express, { type Request, type RequestHandler, type Response, Router } from "express";
import { packagePath } from "../common/package.ts";

const [WEB, PLAYGROUND] = [packagePath("dist/web"), packagePath("dist/playground")];

const BASE = "default-src 'none'; script-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'";
const POLICIES = {
  app: `${BASE}; style-src 'self'; connect-src 'self'; frame-src 'self'; frame-ancestors 'none'`,
  diagram: `${BASE}; style-src 'self' 'unsafe-inline'; frame-ancestors 'self'`,
  playground: `${BASE}; style-src 'self' 'unsafe-inline'; font-src data:; connect-src 'self'; frame-ancestors 'none'`,
};

const sendPage = (response: Response, policy: keyof typeof POLICIES, root: string, file = "index.html") =>
  response
    .set({ "Content-Security-Policy": POLICIES[policy], "Referrer-Policy": "no-referrer" })
    .sendFile(file, { root });

const wantsPage = (request: Request) =>
  request.method === "GET" && request.accepts("json", "application/graphql-response+json", "html") === "html";

export const playground: RequestHandler = (request, response, next) =>
  wantsPage(request) ? sendPage(response, "playground", PLAYGROUND) : next();

/** The web UI, and the files that both load. */
export const pages = Router()
  .get(["/", "/new", "/entries/*id", "/fact-sheets", "/projects"], (_request, response) =>
    sendPage(response, "app", WEB),
  )
  .get("/diagram.html", (_request, response) => sendPage(response, "diagram", WEB, "diagram.html"))
  .use("/assets", express.static(`${WEB}/assets`, { immutable: true, maxAge: "1y" }))
  .use("/playground", express.static(`${PLAYGROUND}/assets`))
  .use((request, response, next) => (wantsPage(request) ? sendPage(response.status(404), "app", WEB) : next()));
