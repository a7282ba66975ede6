import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { codeOf, Failure } from "../../common/failure.ts";
import { localUrl, type Settings, storeHash } from "../../common/settings.ts";
import { exchange } from "./http.ts";

const IDENTIFY_MS = 8000;

export const localBackendUrl = ({ host, graphqlPort }: Settings) => new URL(`${localUrl(host, graphqlPort)}/graphql`);

/** A program took the connection and dropped it. A backend does that too, as it exits. */
export class HungUp extends Failure {
  constructor(port: number) {
    super("UNAVAILABLE", notAdl(port).message);
  }
}

const notAdl = (port: number) =>
  new Failure(
    "UNAVAILABLE",
    `Port ${port} is held by a program that does not answer as ADL. Stop that program, or set ADL_GRAPHQL_PORT to a free port.`,
  );

/**
 * Connects to the local GraphQL server, or returns undefined when nothing listens. The server has said who it is on
 * this very connection, so entries cannot reach another program or another log.
 */
export async function connectLocal(settings: Settings): Promise<Socket | undefined> {
  const port = settings.graphqlPort;
  const url = new URL("/healthz", localBackendUrl(settings));
  const socket = connect({ host: url.hostname.replace(/[[\]]/g, ""), port, noDelay: true });
  try {
    await once(socket, "connect");
    const options = { createConnection: () => socket, headers: { connection: "keep-alive" } };
    const { body } = await exchange(url, options, Math.min(IDENTIFY_MS, settings.timeoutSeconds * 500));
    const { service, store } = Object(body);
    if (service !== "adl-graphql") throw notAdl(port);
    if (store !== storeHash(settings.database)) {
      throw new Failure(
        "UNAVAILABLE",
        `The ADL server on port ${port} serves another store. Give both the same ADL_DATABASE, or set ADL_GRAPHQL_PORT to a free port.`,
      );
    }
    if (!socket.writable) throw new HungUp(port);
    return socket;
  } catch (error) {
    socket.destroy();
    if (codeOf(error) === "ECONNREFUSED") return undefined;
    if (["ECONNRESET", "EPIPE"].includes(codeOf(error))) throw new HungUp(port);
    throw error instanceof Failure ? error : notAdl(port);
  }
}
