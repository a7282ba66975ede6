import type { RequestHandler } from "express";
import { Failure } from "../common/failure.ts";
import { isLoopback, localUrl, type Settings } from "../common/settings.ts";

/** POST /stop. Only a self-started server has a `stop`, and no web page or other machine may use it. */
export const stopRoute =
  (stop?: () => void): RequestHandler =>
  (request, response) => {
    const isLocal = isLoopback(request.socket.remoteAddress?.replace("::ffff:", "") ?? "");
    if (!stop || !isLocal || request.headers.origin)
      throw new Failure("FORBIDDEN", "Stop this server where it was started.");
    stop();
    response.status(202).json({ stopping: true });
  };

/** Stops a self-started server on the GraphQL port. When this returns true, the port has been freed. */
export async function stopSelfStarted({ host, graphqlPort }: Settings): Promise<boolean> {
  async function ask(method: string, path: string) {
    const response = await fetch(localUrl(host, graphqlPort) + path, { method, signal: AbortSignal.timeout(5000) });
    return Object(await response.json());
  }
  try {
    return (await ask("GET", "/healthz")).service === "adl-graphql" && (await ask("POST", "/stop")).stopping === true;
  } catch {
    return false;
  }
}
