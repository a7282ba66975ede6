import { Failure } from "../common/failure.ts";

const MINUTE_MS = 60_000;

/** Counts each token's requests in this process, in minutes that start with its first one. */
export function rateLimiter(perMinute: number): (token: string) => void {
  const windows = new Map<string, { ends: number; requests: number }>();
  return (token) => {
    const now = performance.now();
    let window = windows.get(token);
    if (!window || window.ends <= now) window = { ends: now + MINUTE_MS, requests: 0 };
    windows.set(token, window);
    if (perMinute === 0 || ++window.requests <= perMinute) return;
    const seconds = Math.ceil((window.ends - now) / 1000);
    throw new Failure(
      "RATE_LIMITED",
      `The token is over its ${perMinute} requests a minute (ADL_RATE_LIMIT). Try again in ${seconds} seconds.`,
      seconds,
    );
  };
}
