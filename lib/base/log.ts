import pino from "pino";

const STDERR = 2;
/** The settings refuse any other. */
export const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;

/** JSON lines on stderr, which leaves stdout to the results of commands. */
export const log = pino(
  {
    level: LOG_LEVELS.find((level) => level === process.env.LOG_LEVEL) ?? "info",
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    // Drivers hang queries and connection details on their errors. Only the text and the stack are safe to keep.
    serializers: { err: (error: Error) => ({ name: error.name, message: error.message, stack: error.stack }) },
  },
  // A log on a full disk must not take redirects down with it.
  pino.destination({ dest: STDERR, sync: true, maxLength: 1 << 20 }).on("error", () => {}),
);
