import type { RequestFacts } from "@/lib/base/http";
import type { IngestedClick, SignedRequest } from "@/lib/clicks/click";
import type { Reader, Transaction } from "@/lib/db/database";
import { execute, sql } from "@/lib/db/sql";

export const KEEP_SIGNED_MS = 30 * 24 * 3_600_000;
/** The clicks of one row lie within this many ids of its first. */
const ROW_SPAN = 256;
const KEPT_FIELDS = ["signature-agent", "signature-input", "signature"];

type Entry = [clickId: number, request: SignedRequest];

/** Other fields are left out even when they are covered: they may hold credentials or addresses. */
export function signedRequestOf({ method, target, headers }: RequestFacts, origin: string): SignedRequest {
  const kept: SignedRequest["headers"] = [];
  for (const name of KEPT_FIELDS) {
    const value = headers[name];
    if (value !== undefined) kept.push([name, value]);
  }
  return { method, url: origin + target, headers: kept };
}

/** An ingest step. */
export async function storeSignedRequests(tx: Transaction, clicks: IngestedClick[]): Promise<void> {
  const rows: { firstClickId: number; lastTimeMs: number; entries: Entry[] }[] = [];
  for (const { id, timeMs, signedRequest } of clicks) {
    if (!signedRequest) continue;
    let row = rows.at(-1);
    if (!row || id >= row.firstClickId + ROW_SPAN) {
      row = { firstClickId: id, lastTimeMs: timeMs, entries: [] };
      rows.push(row);
    }
    row.entries.push([id, signedRequest]);
    row.lastTimeMs = Math.max(row.lastTimeMs, timeMs);
  }
  for (const { firstClickId, lastTimeMs, entries } of rows) {
    await execute(
      tx,
      sql`INSERT INTO "SignedRequests" ("firstClickId", "lastTimeMs", "requests")
        VALUES (${BigInt(firstClickId)}, ${BigInt(lastTimeMs)}, ${JSON.stringify(entries)})`,
    );
  }
}

export async function findSignedRequest(db: Reader, clickId: number): Promise<SignedRequest | undefined> {
  const row = await db.signedRequests.findFirst({
    where: { firstClickId: { lte: clickId, gt: clickId - ROW_SPAN } },
    orderBy: { firstClickId: "desc" },
  });
  const entries: Entry[] = row ? JSON.parse(row.requests) : [];
  return entries.find(([id]) => id === clickId)?.[1];
}
