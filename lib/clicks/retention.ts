import { setTimeout as sleep } from "node:timers/promises";
import type { Database, Reader } from "@/lib/db/database";
import { execute, sql } from "@/lib/db/sql";
import type { Job } from "@/lib/operations/job";
import { DAY_MS, floorTo } from "./rollups/layout";

const ROWS_A_TRANSACTION = 5000;
/** A shutdown waits for a running job, so a backlog is left to later runs. */
const ROWS_A_RUN = 250_000;
/** Leaves the write lock to ingest between transactions. */
const PAUSE_MS = 20;

export const retentionJob: Job = {
  name: "drop-old-clicks",
  everyMs: 60_000,
  run: async ({ db, settings: { clickRetentionDays } }) =>
    clickRetentionDays && dropOldClicks(db, clickRetentionDays, Date.now()),
};

/** The UTC midnight from which every click still has its row; 0 if none was ever dropped. */
export async function keptFrom(client: Reader): Promise<number> {
  return Number((await client.clickHorizon.findFirst())?.keptFromMs ?? 0);
}

/** Drops the rows of the UTC days that ended at least `days` ago, and returns how many. Rollups stay. */
export async function dropOldClicks(db: Database, days: number, nowMs: number): Promise<number> {
  const keptFromMs = floorTo(nowMs - days * DAY_MS, DAY_MS);
  if (!(await db.read.click.findFirst({ where: { timeMs: { lt: keptFromMs } }, select: { id: true } }))) return 0;

  // Queries stop reading these days before the first row goes, so none of them counts a part of one.
  await db.write(async (tx) => {
    if (keptFromMs <= (await keptFrom(tx))) return;
    await tx.clickHorizon.upsert({ where: { id: 1 }, create: { id: 1, keptFromMs }, update: { keptFromMs } });
  });
  const oldest = sql`SELECT "id" FROM "Click" WHERE "timeMs" < ${keptFromMs} ORDER BY "timeMs" LIMIT ${ROWS_A_TRANSACTION}`;
  for (let dropped = 0; ; await sleep(PAUSE_MS)) {
    const count = await db.write((tx) => execute(tx, sql`DELETE FROM "Click" WHERE "id" IN (${oldest})`));
    dropped += count;
    if (count < ROWS_A_TRANSACTION || dropped >= ROWS_A_RUN) return dropped;
  }
}
