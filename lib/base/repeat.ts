import { log } from "./log";

export type Repeating = { stop(): Promise<void> };

/**
 * Runs `work` again and again, never twice at once, until stopped.
 * A failure is logged when it starts and when it ends, not on every try.
 */
export function repeat(name: string, pauseMs: number, work: () => Promise<unknown>): Repeating {
  let failing = false;
  let stopped = false;
  let running = Promise.resolve();

  async function run(): Promise<void> {
    try {
      await work();
      if (failing) log.info(`${name} works again`);
      failing = false;
    } catch (err) {
      if (!failing) log.error({ err }, `${name} failed, and will be retried`);
      failing = true;
    }
    if (!stopped) timer.refresh();
  }

  const timer = setTimeout(() => {
    running = run();
  }, pauseMs).unref();

  return {
    stop() {
      stopped = true;
      clearTimeout(timer);
      return running;
    },
  };
}
