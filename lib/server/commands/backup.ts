import path from "node:path";
import type { Command } from "commander";
import { AppError } from "@/lib/base/errors";
import { loadSettings } from "@/lib/base/settings";
import { ingest } from "@/lib/clicks/ingest";
import { backUp, moveToPostgresql, restore } from "@/lib/instance/backup";
import { lockFolder, tryLockFolder } from "../claim-data";
import { ingestSteps } from "../ingest-steps";
import { withExistingData } from "./with-context";

export function backupCommands(program: Command): void {
  program
    .command("backup <file>")
    .description("write all data to one new file, whether or not the server runs")
    .action((file: string) =>
      withExistingData(async (context) => {
        // A server that was killed has left its last clicks in the journal.
        if (tryLockFolder(context.settings.dataDir)) await ingest(context, ingestSteps);
        await backUp(context.settings, path.resolve(file));
        console.error(`Backed up to ${path.resolve(file)}.`);
      }),
    );

  program
    .command("restore <file>")
    .description("fill an empty DATA_DIR, or an empty database at DATABASE_URL, from a backup")
    .action(async (file: string) => {
      const settings = loadSettings();
      lockFolder(settings.dataDir);
      await restore(settings, path.resolve(file));
      console.error("Restored.");
    });

  program
    .command("move-to-postgresql")
    .description("copy the stopped SQLite instance in DATA_DIR into the empty database at DATABASE_URL")
    .action(async () => {
      const { dataDir, databaseUrl } = loadSettings();
      if (!databaseUrl)
        throw new AppError("invalid-input", "Set DATABASE_URL to the empty PostgreSQL database to fill.");
      lockFolder(dataDir);
      for (const count of Object.entries(await moveToPostgresql(dataDir, databaseUrl))) console.log(count.join("\t"));
      console.error(
        "Every table has as many rows in PostgreSQL as in SQLite. Start with the same DATA_DIR and DATABASE_URL.",
      );
    });
}
