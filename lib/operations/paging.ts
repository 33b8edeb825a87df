import { z } from "zod";

export const rowIdSchema = z.coerce
  .number<number | string>()
  .int()
  .min(1)
  .max(2 ** 31 - 1);

/** For a list that runs from the highest id down. */
export const pageFields = {
  after: rowIdSchema.optional().describe("The `next` of the page before."),
  limit: rowIdSchema.max(1000).default(50),
};

/** Takes rows that were read with one to spare, which tells whether there is another page. */
export function toPage<Item extends { id: number }>(
  rows: Item[],
  limit: number,
): { items: Item[]; next: number | null } {
  const items = rows.slice(0, limit);
  return { items, next: rows.length > limit ? (items.at(-1)?.id ?? null) : null };
}
