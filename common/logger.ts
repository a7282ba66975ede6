import pino from "pino";

export type Logger = pino.Logger;

/** JSON lines on stderr. */
export const createLogger = (service: string, level: string): Logger =>
  pino(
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
