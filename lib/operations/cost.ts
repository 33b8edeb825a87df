export const WRITE_COST = 10;

/** No budget is large enough to lift this. */
export const MOST_POINTS_A_CALL = 1000;

/** A read costs 1, plus 1 for each ten rows or buckets. */
export function readCost(rows: number): number {
  return 1 + Math.floor(rows / 10);
}
