import cors from "cors";
import type { RequestHandler } from "express";
import { Failure, quote } from "./failure.ts";
import { hostnameOf, isLoopback, type Settings, webUrl } from "./settings.ts";

/** Keeps web pages of other sites out (also by DNS rebinding), and gives the allowed ones CORS. */
export function guard({ host: ownHost, allowedHosts, allowedOrigins }: Settings): RequestHandler {
  const answerCors = cors({
    origin: true,
    exposedHeaders: ["Location", "Link", "X-Total-Count", "X-Notes", "X-Request-Id", "Retry-After"],
    maxAge: 600,
  });

  return (request, response, next) => {
    const { host = "", origin } = request.headers;
    response.setHeader("X-Content-Type-Options", "nosniff");

    const hostname = hostnameOf(host) ?? "";
    if (!isLoopback(hostname) && hostname !== ownHost && !allowedHosts.includes(hostname)) {
      throw new Failure("FORBIDDEN", `Host ${quote(host)} is not allowed. To allow it, add it to ADL_ALLOWED_HOSTS.`);
    }
    if (origin === undefined) return next();

    const page = webUrl(origin);
    if (!page || !(isLoopback(page.hostname) || page.host === host || allowedOrigins.includes(page.origin))) {
      throw new Failure(
        "FORBIDDEN",
        `Origin ${quote(origin)} is not allowed. To allow it, add it to ADL_ALLOWED_ORIGINS.`,
      );
    }
    answerCors(request, response, next);
  };
}
