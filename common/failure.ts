export const HTTP_STATUS = {
  BAD_USER_INPUT: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  METHOD_NOT_ALLOWED: 405,
  CONFLICT: 409,
  PAYLOAD_TOO_LARGE: 413,
  UNSUPPORTED_MEDIA_TYPE: 415,
  RATE_LIMITED: 429,
  INTERNAL_SERVER_ERROR: 500,
  UNAVAILABLE: 503,
} as const;

export type FailureCode = keyof typeof HTTP_STATUS;

/** An error whose message is written for the caller. Any other error is a fault, and only the log shows it. */
export class Failure extends Error {
  constructor(
    readonly code: FailureCode,
    message: string,
    /** In seconds. */
    readonly retryAfter?: number,
  ) {
    super(message);
  }
}

export const badInput = (message: string) => new Failure("BAD_USER_INPUT", message);

/** Lets a Failure through, and reports a fault in place of showing it. */
export function toFailure(error: unknown, report?: (fault: unknown) => void): Failure {
  if (error instanceof Failure) return error;
  report?.(error);
  return new Failure("INTERNAL_SERVER_ERROR", "The server failed unexpectedly; its log has the details.");
}

/** The `code` of a system or driver error, such as ENOENT. */
export const codeOf = (error: unknown) => (error instanceof Error && "code" in error ? String(error.code) : "");

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** A caller's value as an error shows it: quoted, escaped and short. */
export const quote = (value: string) => JSON.stringify(value.length > 100 ? `${value.slice(0, 100)}…` : value);

/** Ends an entry point that could not do its work. */
export function exitWith(error: unknown): never {
  console.error(error instanceof Failure || codeOf(error) ? `Error: ${messageOf(error)}` : error);
  process.exit(1);
}
