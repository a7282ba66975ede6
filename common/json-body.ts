import { isUtf8 } from "node:buffer";
import express, { type RequestHandler } from "express";
import { bodyTooLarge, MAX_BODY_BYTES } from "./body-limit.ts";
import { badInput, Failure, messageOf } from "./failure.ts";

const parse = express.json({
  limit: MAX_BODY_BYTES,
  strict: false,
  // Decoding would otherwise swap the bytes of another encoding for U+FFFD, and the text would be stored damaged.
  verify(_request, _response, bytes) {
    if (!isUtf8(bytes)) throw new Error("it is not UTF-8");
  },
});

const notJson = () =>
  new Failure("UNSUPPORTED_MEDIA_TYPE", "Send the body as UTF-8, with Content-Type: application/json.");

/** Sets `request.body`, which stays undefined when there is none. */
export const jsonBody: RequestHandler = (request, response, next) => {
  if (request.is("application/json") === false && request.headers["content-length"] !== "0") throw notJson();
  parse(request, response, (error?: { status?: number }) => {
    if (!error) next();
    else if (error.status === 413) next(bodyTooLarge());
    else if (error.status === 415) next(notJson());
    else next(badInput(`The body is not valid JSON: ${messageOf(error)}.`));
  });
};
