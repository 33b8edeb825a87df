import { executionAsyncResource } from "node:async_hooks";
import v8 from "node:v8";

const kept: unknown[] = [];

/** Settings of V8 for a process that does little for each request. Each is measured by `npm run bench`. */
export function tuneEngine(): void {
  // Helper threads shorten a collection by little here, and spend more CPU than they save.
  v8.setFlagsFromString("--no-parallel-scavenge");
  // By default the heap may grow fourfold between collections.
  v8.setFlagsFromString("--heap-growing-percent=50");
  // If a full collection finds no tick alive, V8 forgets their shape, and node:http's ticks stay slow for good.
  process.nextTick(() => kept.push(executionAsyncResource()));
}
