import { Failure } from "./failure.ts";

export const MAX_BODY_BYTES = 4 * 1024 * 1024;

export const bodyTooLarge = () =>
  new Failure("PAYLOAD_TOO_LARGE", "The request is larger than 4 MiB. Send less text in one request.");
