import type { RequestFacts } from "@/lib/base/http";
import type { IngestedClick } from "@/lib/clicks/click";
import type { Reader, Transaction } from "@/lib/db/database";
import type { WrittenRequest } from "./inspection-schemas";

export const KEEP_SIGNED_MS = 30 * 24 * 3_600_000;
/** The clicks of one row lie within this many ids of its first. */
const ROW_SPAN = 256;
const KEPT_FIELDS = ["signature-agent", "signature-input", "signature"];

/** No HTTP parser lets this or a newline through, so the parts need no escaping, which would cost more than storing them. */
const SEPARATOR = "\x1f";

/** Other fields are left out even when they are covered: they may hold credentials or addresses. */
export function signedRequestOf({ method, target, headers }: RequestFacts, origin: string): string {
  let line = method + SEPARATOR + origin + target;
  for (const name of KEPT_FIELDS) line += SEPARATOR + (headers[name] ?? "");
  return line;
}

/** An ingest step. */
export async function storeSignedRequests(tx: Transaction, clicks: IngestedClick[]): Promise<void> {
  const rows: { firstClickId: number; lastTimeMs: number; requests: string }[] = [];
  for (const { id, timeMs, signedRequest } of clicks) {
    if (!signedRequest) continue;
    let row = rows.at(-1);
    if (!row || id >= row.firstClickId + ROW_SPAN) {
      row = { firstClickId: id, lastTimeMs: timeMs, requests: "" };
      rows.push(row);
    }
    row.requests += `\n${id} ${signedRequest}`;
    row.lastTimeMs = Math.max(row.lastTimeMs, timeMs);
  }
  if (rows.length === 0) return;
  const columns = { firstClickId: "integer", lastTimeMs: "integer", requests: "text" } as const;
  await tx.insertRows("SignedRequests", columns, rows.map(Object.values));
}

export async function findSignedRequest(db: Reader, clickId: number): Promise<WrittenRequest | undefined> {
  const row = await db.signedRequests.findFirst({
    where: { firstClickId: { lte: clickId, gt: clickId - ROW_SPAN } },
    orderBy: { firstClickId: "desc" },
  });
  const line = row?.requests.split("\n").find((each) => each.startsWith(`${clickId} `));
  if (!line) return undefined;
  const [method = "", url = "", ...values] = line.slice(line.indexOf(" ") + 1).split(SEPARATOR);
  const headers = KEPT_FIELDS.map((name, index): [string, string] => [name, values[index] ?? ""]);
  return { method, url, headers: headers.filter(([, value]) => value) };
}
