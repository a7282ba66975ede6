import pino from "pino";

export type Logger = pino.Logger;

/** JSON lines on stderr, Node's own warnings included. Those about what a bundled library uses are nothing for an operator. */
export function createLogger(service: string, level: string): Logger {
  const logger = pino(
    {
      level,
      base: { service },
      timestamp: pino.stdTimeFunctions.isoTime,
      // A driver's error has further fields, which can quote the rows that it was about.
      serializers: { err: (error) => ({ code: error?.code, stack: error?.stack ?? String(error) }) },
      formatters: { level: (level) => ({ level }) },
    },
    pino.destination({ fd: 2, sync: true }),
  );
  process
    .removeAllListeners("warning")
    .on("warning", ({ name, message }) => logger[name === "DeprecationWarning" ? "debug" : "warn"](message));
  return logger;
}
