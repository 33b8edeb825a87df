import { z } from "zod";
import { AppError } from "@/lib/base/errors";
import { recordAudit } from "@/lib/operations/audit";
import type { Context } from "@/lib/operations/context";
import { uploadSchema } from "@/lib/operations/download";
import { defineOperation } from "@/lib/operations/operation";
import { loadDomains } from "../domains";
import { insertLinks } from "../insert-links";
import { type DateOrder, provenOrder } from "./dates";
import { type ColumnMatch, MAX_ROWS, TOO_MANY_ROWS } from "./fields";
import { ImportPlan } from "./import-plan";
import { type ImportReport, importOptionsSchema, importPreviewSchema, importReportSchema } from "./import-schema";
import { batchesOf, findLayout, type Layout, settleColumns } from "./layout";
import { isOwnExport } from "./own-format";
import { DATE_FIELDS } from "./read-row";
import { readText } from "./read-table";

/** One transaction, short enough for clicks to be stored in between. */
const BATCH_ROWS = 2000;
const pointsFor = (batch: unknown[]): number => Math.ceil(batch.length / 1000);

export const previewImport = defineOperation({
  summary: "See how a file's columns would be matched",
  permission: "links:write",
  input: z.object({ file: uploadSchema }),
  output: importPreviewSchema,
  async run(_context, { file }) {
    const { header, sample, columns } = findLayout(await readText(file));
    return { header, sample: sample.slice(0, 5), columns };
  },
});

export const importLinks = defineOperation({
  summary: "Import links from a CSV or JSON file",
  description: "Up to 100 MB and a million rows. Links that exist already are skipped, so it is safe to run again.",
  permission: "links:write",
  input: importOptionsSchema.extend({ file: uploadSchema }),
  output: importReportSchema,
  async run(context, { file, ...options }) {
    const layout = findLayout(await readText(file));
    const columns = settleColumns(layout, options.columns);
    const { rows, order } = await survey(context, layout, columns);
    const dates = { order: options.dateOrder ?? order, timeZone: options.timeZone };
    const format = { columns, dates, width: layout.header.length, isOwnExport: isOwnExport(layout.header) };
    const plan = new ImportPlan(context, await loadDomains(context), format, options);
    if (!options.dryRun) return store(context, layout, plan, { name: options.name ?? "Import", rows });
    for (const batch of batchesOf(layout, BATCH_ROWS)) {
      await plan.accept(context.db.read, plan.read(batch));
      await context.checkpoint(pointsFor(batch));
    }
    return plan.report();
  },
});

/** A first pass, so that a file that is too long or broken changes nothing, and any of its dates can settle the order. */
async function survey(
  context: Context,
  layout: Layout,
  columns: ColumnMatch,
): Promise<{ rows: number; order?: DateOrder }> {
  const dateColumns = DATE_FIELDS.flatMap((field) => columns[field] ?? []);
  const orders = new Set<DateOrder | undefined>();
  let rows = 0;
  for (const batch of batchesOf(layout, BATCH_ROWS)) {
    rows += batch.length;
    if (rows > MAX_ROWS) throw new AppError("too-large", TOO_MANY_ROWS);
    for (const { cells } of batch) for (const index of dateColumns) orders.add(provenOrder(cells[index]?.trim() ?? ""));
    await context.checkpoint(0);
  }
  orders.delete(undefined);
  return { rows, order: orders.size === 1 ? [...orders][0] : undefined };
}

async function store(
  context: Context,
  layout: Layout,
  plan: ImportPlan,
  file: { name: string; rows: number },
): Promise<ImportReport> {
  const { db, actor } = context;
  const id = await db.write(async (tx) => {
    const { id } = await tx.linkImport.create({ data: { ...file, ownerId: actor.id } });
    await recordAudit(tx, actor, { action: "link.imported", target: file.name, after: { id, ...file } });
    return id;
  });
  const running = { id, state: "running" };
  try {
    for (const batch of batchesOf(layout, BATCH_ROWS)) {
      const candidates = plan.read(batch);
      await db.write(async (tx) => {
        const links = await plan.accept(tx, candidates);
        const progress = { rowsDone: { increment: batch.length }, created: { increment: links.length } };
        const { count } = await tx.linkImport.updateMany({ where: running, data: progress });
        if (count === 0) throw new AppError("conflict", "The import was undone while it ran.");
        for (const link of links) link.importId = id;
        await insertLinks(tx, db.provider, links);
      });
      plan.markSaved();
      await context.checkpoint(pointsFor(batch));
    }
  } catch (error) {
    await db.write((tx) => tx.linkImport.updateMany({ where: running, data: { state: "stopped" } }));
    throw error;
  }
  await db.write((tx) => tx.linkImport.updateMany({ where: running, data: { state: "finished" } }));
  const report = plan.report();
  return { ...report, id: report.created > 0 ? id : null };
}
