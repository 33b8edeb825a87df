import { z } from "zod";
import { type CsvRow, csvDownload } from "@/lib/base/csv";
import type { AuditEntry as Row } from "@/lib/db/generated/client";
import { join, query, type Sql, sql } from "@/lib/db/sql";
import type { Context } from "@/lib/operations/context";
import { downloadSchema } from "@/lib/operations/download";
import { defineOperation } from "@/lib/operations/operation";
import { pageFields, toPage } from "@/lib/operations/paging";
import { isRevertible } from "./revert";
import { type AuditEntry, type AuditFilters, auditEntrySchema, auditFiltersSchema } from "./schemas";

/** A search reads the log this many entries at a time, since SQLite blocks its thread for a whole statement. */
const SLICE_IDS = 10_000;
const ROWS_A_POINT = 1000;

export const listAudit = defineOperation({
  summary: "Search the audit log",
  description: "Newest first.",
  permission: "audit:read",
  input: auditFiltersSchema.extend(pageFields),
  output: z.object({ items: z.array(auditEntrySchema), next: z.int().nullable() }),
  async run(context, { after, limit, ...filters }) {
    const found: Row[] = [];
    for await (const rows of search(context, filters, limit + 1, after)) {
      if (found.push(...rows) > limit) break;
      await context.checkpoint();
    }
    return toPage(found.map(describeEntry), limit);
  },
});

export const exportAudit = defineOperation({
  summary: "Export the audit log as CSV",
  description: "Newest first, with before and after as JSON.",
  permission: "audit:read",
  input: auditFiltersSchema,
  output: downloadSchema,
  async run(context, filters) {
    async function* batches(): AsyncGenerator<CsvRow[]> {
      let unpaid = 0;
      for await (const rows of search(context, filters, ROWS_A_POINT)) {
        yield rows.map(toCsvRow);
        unpaid += rows.length;
        await context.checkpoint(Math.floor(unpaid / ROWS_A_POINT));
        unpaid %= ROWS_A_POINT;
      }
    }
    const header = ["id", "time", "actor_id", "actor", "via", "key_id", "action", "target", "before", "after"];
    return csvDownload("audit.csv", header, batches());
  },
});

/** Matching entries, newest first, in batches of at most `size`. A batch is empty when a slice had none. */
async function* search({ db }: Context, filters: AuditFilters, size: number, before?: number): AsyncGenerator<Row[]> {
  const newest = await db.read.auditEntry.findFirst({ orderBy: { id: "desc" }, select: { id: true } });
  for (let top = Math.min(newest?.id ?? 0, (before ?? Number.POSITIVE_INFINITY) - 1); top > 0; ) {
    const where = join([sql`"id" <= ${top}`, sql`"id" > ${top - SLICE_IDS}`, ...conditions(filters)], " AND ");
    const matches = sql`SELECT "id" FROM "AuditEntry" WHERE ${where} ORDER BY "id" DESC LIMIT ${size}`;
    const ids = (await query<{ id: number }>(db.read, matches)).map(({ id }) => id);
    // Prisma would split a long list into several queries and lose the order between them.
    const rows = ids.length > 0 ? await db.read.auditEntry.findMany({ where: { id: { in: ids } } }) : [];
    yield rows.sort((a, b) => b.id - a.id);
    top = ids.length === size ? Math.min(...ids) - 1 : top - SLICE_IDS;
  }
}

function conditions({ q, action, actor, from, to }: AuditFilters): Sql[] {
  const all = sql`"actorName" || ' ' || "action" || ' ' || "target"
    || coalesce(CAST("before" AS text), '') || coalesce(CAST("after" AS text), '')`;
  return [
    actor && sql`"actorId" = ${actor}`,
    from && sql`"at" >= ${new Date(from)}`,
    to && sql`"at" < ${new Date(to)}`,
    action && sql`"action" || '.' LIKE ${`${literal(action)}.%`} ESCAPE '!'`,
    q && sql`lower(${all}) LIKE lower(${`%${literal(q)}%`}) ESCAPE '!'`,
  ].filter((condition) => typeof condition === "object");
}

function literal(text: string): string {
  return text.replace(/[!%_]/g, "!$&");
}

function describeEntry(row: Row): AuditEntry {
  const { before, after } = row as Pick<AuditEntry, "before" | "after">;
  return { ...row, at: row.at.toISOString(), before, after, revertible: isRevertible(row.action) };
}

function toCsvRow({ id, at, actorId, actorName, via, keyId, action, target, before, after }: Row): CsvRow {
  const states = [before, after].map((state) => (state === null ? null : JSON.stringify(state)));
  return [id, at.toISOString(), actorId, actorName, via, keyId, action, target, ...states];
}
