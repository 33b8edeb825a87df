import fs from "node:fs";
import path from "node:path";
import { Readable } from "node:stream";
import type { Command } from "commander";
import { AppError } from "@/lib/base/errors";
import { importLinks } from "@/lib/links/import/import-links";
import { type ImportOptions, importOptionsSchema } from "@/lib/links/import/import-schema";
import { undoImport } from "@/lib/links/import/past-imports";
import { withContext } from "./with-context";

export function importCommand(program: Command): void {
  const { dryRun, columns, domain, domains, dateOrder, timeZone } = importOptionsSchema.shape;
  program
    .command("import <file>")
    .description("import links from CSV or JSON; - reads standard input")
    .option("--dry-run", dryRun.description)
    .option("--columns <pairs>", columns.description)
    .option("--domain <host>", domain.description)
    .option("--domains <pairs>", domains.description)
    .option("--date-order <order>", `day-first or month-first. ${dateOrder.description}`)
    .option("--time-zone <zone>", timeZone.description)
    .action(importFile);
  program
    .command("undo-import <id>")
    .description("delete the links that an import created")
    .action(async (id: string) => {
      console.log(`Deleted ${(await withContext((context) => undoImport(context, { id }))).deleted} links.`);
    });
}

async function importFile(name: string, options: Partial<ImportOptions>): Promise<void> {
  if (name !== "-" && fs.statSync(name, { throwIfNoEntry: false })?.isDirectory() !== false) {
    throw new AppError("not-found", `There is no file ${name}.`);
  }
  const file = Readable.toWeb(name === "-" ? process.stdin : fs.createReadStream(name)) as ReadableStream;
  const report = await withContext((context) =>
    importLinks(context, {
      ...options,
      file,
      name: name === "-" ? undefined : path.basename(name).slice(0, 200),
    }),
  );
  for (const [kind, problems] of Object.entries({ warning: report.warnings, error: report.errors })) {
    // Messages quote the file, which must not be able to steer the terminal.
    for (const { line, message } of problems)
      console.error(`line ${line}: ${kind}: ${message.replace(/\p{Cc}/gu, " ")}`);
  }
  const { id, created, skipped, failed } = report;
  console.log(`${options.dryRun ? "Would create" : "Created"} ${created}, skipped ${skipped}, failed ${failed}.`);
  if (id !== null) console.error(`To undo this: signpost undo-import ${id}`);
  if (failed > 0) process.exitCode = 1;
}
