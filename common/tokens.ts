import type { IncomingMessage } from "node:http";
import { badInput } from "./failure.ts";

/** Sent by an MCP server that listens beyond loopback, so that its backend never lets it pass on an anonymous call. */
export const EXPOSED_HEADER = "x-adl-exposed";

export const bearerOf = ({ headers }: IncomingMessage) => /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1];

export const needsFirstToken = (host: string) =>
  badInput(
    `Listening on ${host} would open the log to the network. Create a token first: adl token create NAME --role admin`,
  );
