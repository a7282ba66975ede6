import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { codeOf, Failure, messageOf } from "./failure.ts";

const DRAIN_LIMIT_MS = 10_000;

export class PortTaken extends Failure {
  constructor(port: number, setting: string) {
    const airPlay = port === 5000 ? " (on macOS, AirPlay Receiver holds port 5000)" : "";
    super(
      "UNAVAILABLE",
      `Port ${port} is already in use${airPlay}. Stop the program that holds it, or set ${setting} to a free port.`,
    );
  }
}

/** Binds the port at once. Requests wait until `serve` supplies their handler, so the port can act as a lock. */
export async function listen(host: string, port: number, portSetting: string) {
  let serve: (handler: RequestListener) => void = () => {};
  const ready = new Promise<RequestListener>((resolve) => {
    serve = resolve;
  });
  let inFlight = 0;

  // Longer than proxies and clients keep an idle connection, so that they close it first and lose no request.
  const server = createServer({ keepAliveTimeout: 75_000 }, async (request, response) => {
    inFlight++;
    response.once("close", () => {
      if (--inFlight === 0 && !server.listening) server.closeAllConnections();
    });
    if (!server.listening) response.setHeader("Connection", "close");
    (await ready)(request, response);
  });

  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    if (codeOf(error) === "EADDRINUSE") throw new PortTaken(port, portSetting);
    throw new Failure("UNAVAILABLE", `Cannot listen (${messageOf(error)}). Check ADL_HOST and ${portSetting}.`);
  }

  return {
    serve,
    isBusy: () => inFlight > 0,
    /** Frees the port, and resolves when the requests in flight have been answered. */
    async close() {
      const closed = once(server.close(), "close");
      setTimeout(() => server.closeAllConnections(), inFlight === 0 ? 0 : DRAIN_LIMIT_MS).unref();
      await closed;
    },
  };
}
