import type { Provider, Transaction } from "@/lib/db/database";
import { execute, identifier, join, jsonRows, sql } from "@/lib/db/sql";
import type { IngestedClick, JournalledClick } from "./click";
import { CLICK_COLUMNS, CLICK_FIELDS } from "./columns";

/** Keeps something else in step with the click rows, in their own transaction. */
export type IngestStep = (tx: Transaction, clicks: IngestedClick[], provider: Provider) => Promise<unknown>;

const COLUMN_LIST = join(["id", ...CLICK_FIELDS].map(identifier));

export async function storeClicks(
  tx: Transaction,
  provider: Provider,
  clicks: JournalledClick[],
  steps: readonly IngestStep[],
): Promise<void> {
  const firstId = await reserveIds(tx, clicks.length);
  const ingested = clicks.map((click, index) => Object.assign(click, { id: firstId + index }));
  const rows = ingested.map((click) => [click.id, ...CLICK_FIELDS.map((field) => click[field])]);
  const source = jsonRows(provider, { id: "integer", ...CLICK_COLUMNS }, rows);
  await execute(tx, sql`INSERT INTO "Click" (${COLUMN_LIST}) SELECT * FROM ${source}`);
  for (const step of steps) await step(tx, ingested, provider);
}

async function reserveIds(tx: Transaction, count: number): Promise<number> {
  const { value } = await tx.counter.upsert({
    where: { name: "click" },
    create: { name: "click", value: count },
    update: { value: { increment: count } },
  });
  return Number(value) - count + 1;
}
