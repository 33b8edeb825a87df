import type { Redis } from "ioredis";
import { MemoryBuckets } from "./bucket-memory";
import { sharedBuckets } from "./bucket-redis";
import type { Buckets, Charge, Receipt } from "./bucket-types";

/** After a failure Redis is left alone for this long, so that one that hangs does not hold up every request. */
const REST_MS = 1000;

/** Buckets in Redis when there is one, and in this process while there is none. */
export function createBuckets(redis: Redis | undefined): Buckets {
  const local = new MemoryBuckets();
  if (!redis) return local;
  const takeShared = sharedBuckets(redis);
  let restUntilMs = 0;

  const takeLocal = (charges: readonly Charge[], nowMs: number, forced: boolean): Receipt => {
    const exact = charges.find((charge) => charge.spentAtLeast !== undefined);
    if (exact) return { charges, left: [], short: exact, unreachable: true };
    return forced ? local.adjust(charges, nowMs) : local.spend(charges, nowMs);
  };

  const take = (charges: readonly Charge[], nowMs: number, forced: boolean): Receipt | Promise<Receipt> => {
    if (charges.length === 0 || redis.status !== "ready" || performance.now() < restUntilMs) {
      return takeLocal(charges, nowMs, forced);
    }
    return takeShared(charges, nowMs, forced).catch(() => {
      restUntilMs = performance.now() + REST_MS;
      return takeLocal(charges, nowMs, forced);
    });
  };

  return {
    spend: (charges, nowMs) => take(charges, nowMs, false),
    adjust: (charges, nowMs) => take(charges, nowMs, true),
  };
}
