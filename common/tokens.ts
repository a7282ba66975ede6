import type { IncomingMessage } from "node:http";
import { badInput } from "./failure.ts";

/** Sent by an MCP server that listens beyond loopback, so that its backend never lets it pass on an anonymous call. */
export const EXPOSED_HEADER = "x-adl-exposed";

export const bearerOf = ({ headers }: IncomingMessage) => /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1];

export const needsFirstToken = () =>
  badInput(
    "With this ADL_HOST or ADL_REQUIRE_TOKENS, others can reach the log. Create a token first: adl token create NAME --role admin",
  );
