import { type Budget, pointsPerMs } from "@/lib/stores/bucket-types";
import { MINUTE_MS } from "./sketch";

/**
 * The visits that a budget would have refused, by minute. Each minute's visits are taken to be spread evenly over it,
 * which is the kindest case: a burst would have lost more.
 */
export function throttledByMinute(visits: ReadonlyMap<number, number>, budget: Budget): Map<number, number> {
  const refill = pointsPerMs(budget) * MINUTE_MS;
  const refused = new Map<number, number>();
  let left = budget.points;
  let nextMinute = -Infinity;
  for (const [minute, count] of visits) {
    const available = Math.min(budget.points, left + (minute - nextMinute) * refill) + refill;
    const served = Math.min(count, Math.floor(available));
    if (served < count) refused.set(minute, count - served);
    left = available - served;
    nextMinute = minute + 1;
  }
  return refused;
}
