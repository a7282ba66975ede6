import express, { Router } from "express";
import { packagePath } from "../common/package.ts";

const PLAYGROUND = packagePath("dist/playground");
const POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; font-src data:; img-src 'self' data:; frame-ancestors 'none'";

/** What a browser gets. */
export const pages = Router()
  .get("/", (_request, response) => response.redirect("graphql"))
  .get("/graphql", (request, response, next) => {
    if (request.accepts("application/json", "application/graphql-response+json", "html") !== "html") return next();
    response.set("Content-Security-Policy", POLICY).sendFile("index.html", { root: PLAYGROUND });
  })
  .use("/playground", express.static(PLAYGROUND, { index: false }));
