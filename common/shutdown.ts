import { exitWith } from "./failure.ts";

/** Runs `close` once, on a signal or when the returned function is called, and then exits. */
export function onShutdown(close: () => Promise<unknown>): () => void {
  let closing = false;
  const shutDown = () => {
    if (!closing) close().then(() => process.exit(0), exitWith);
    closing = true;
  };
  process.on("SIGTERM", shutDown);
  // Ctrl-C reaches a whole process group. A child of `adl serve` waits for its parent instead, which stops the servers
  // in order by closing their channels. That works on Windows too, and when the parent is killed.
  process.on("SIGINT", process.send ? () => {} : shutDown);
  process.on("disconnect", shutDown);
  if (process.send && !process.connected) shutDown();
  return shutDown;
}
