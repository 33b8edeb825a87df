import http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Instance } from "./instance";

export type Load = {
  /** How many answers had each status. */
  statuses: Record<number, number>;
  /** Requests that were cut off, which may or may not have been recorded. */
  broken: number;
  stop(): Promise<void>;
};

/** Steady, bounded visits until it is stopped or the server goes away. */
export function startLoad(app: Instance, target: string, { connections = 8, pauseMs = 5 } = {}): Load {
  const agent = new http.Agent({ keepAlive: true });
  let stopped = false;
  const load: Load = {
    statuses: { 302: 0 },
    broken: 0,
    async stop() {
      stopped = true;
      await finished;
      agent.destroy();
    },
  };
  async function keepVisiting(): Promise<void> {
    while (!stopped) {
      const { status } = await app.visit(target, {}, { agent });
      load.statuses[status] = (load.statuses[status] ?? 0) + 1;
      await sleep(pauseMs);
    }
  }
  const finished = Promise.all(Array.from({ length: connections }, () => keepVisiting().catch(() => load.broken++)));
  return load;
}
