import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { AppError } from "@/lib/base/errors";
import { query, sql } from "@/lib/db/sql";
import { visibleOwnerId } from "@/lib/operations/actor";
import { recordAudit } from "@/lib/operations/audit";
import type { Context } from "@/lib/operations/context";
import { defineOperation } from "@/lib/operations/operation";
import type { Address } from "../addresses";
import { markDeleted } from "../delete-links";
import { idSchema } from "../link-schema";
import { importSchema } from "./import-schema";

export const listImports = defineOperation({
  summary: "List the latest imports, with the progress of any that is running",
  permission: "links:write",
  input: z.object({}),
  output: z.object({ items: z.array(importSchema), next: z.null() }),
  async run({ db, actor }) {
    const rows = await db.read.linkImport.findMany({
      where: { ownerId: visibleOwnerId(actor), OR: [{ created: { gt: 0 } }, { state: "running" }] },
      orderBy: { id: "desc" },
      take: 50,
    });
    return {
      items: rows.map((row) => importSchema.parse({ ...row, startedAt: row.startedAt.toISOString() })),
      next: null,
    };
  },
});

export const undoImport = defineOperation({
  summary: "Undo an import",
  description: "Stops it if it is running, and deletes the links that it created. They keep their clicks.",
  permission: "links:write",
  input: z.object({ id: idSchema }),
  output: z.object({ deleted: z.int() }),
  async run(context, { id }) {
    const { db, actor } = context;
    await db.write(async (tx) => {
      const before = await tx.linkImport.findFirst({ where: { id, ownerId: visibleOwnerId(actor) } });
      if (!before) throw new AppError("not-found", `There is no import ${id}.`);
      // It counts as undone only at the end, so that an undo that is cut short can be run again.
      await tx.linkImport.update({ where: { id }, data: { state: "stopped" } });
      await recordAudit(tx, actor, {
        action: "link.import-undone",
        target: before.name,
        before: { id, created: before.created },
      });
    });
    let deleted = 0;
    for (let count = await deleteSome(context, id); count > 0; count = await deleteSome(context, id)) {
      deleted += count;
      await context.checkpoint(1);
    }
    await db.write((tx) => tx.linkImport.update({ where: { id }, data: { state: "undone" } }));
    return { deleted };
  },
});

async function deleteSome({ db }: Context, importId: number): Promise<number> {
  const ids = sql`SELECT "id", "domainId", "slug" FROM "Link" WHERE "importId" = ${importId} AND "deletedAt" IS NULL LIMIT 900`;
  const count = await db.write(async (tx) => {
    const links = await query<Address & { id: number }>(tx, ids);
    await markDeleted(tx, links);
    return links.length;
  });
  // Back-to-back transactions would keep every other writer waiting for the lock.
  await sleep(10);
  return count;
}
