const MOST_POINTS = 1000;

/** A read costs 1, plus 1 for each ten rows or buckets asked for. */
export function readCost(rows: number): number {
  return Math.min(MOST_POINTS, 1 + Math.floor(rows / 10));
}
