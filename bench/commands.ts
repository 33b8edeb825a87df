import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { packagePath } from "@/lib/base/package-root";
import type { Instance } from "@/lib/testing/instance";
import { countRows } from "./calls";
import { linksCsv } from "./import";
import { residentMegabytes } from "./processes";
import { serverOf } from "./redirects";
import { table, timeMs } from "./report";

const IDLE_MS = 30_000;

export async function timeCommands(app: Instance): Promise<void> {
  const row = table("Command", ["seconds"]);
  const time = async (name: string, work: () => Promise<unknown>): Promise<void> =>
    row(name, (await timeMs(work)) / 1000);
  const [csv, backup] = [path.join(app.dataDir, "links.csv"), path.join(app.dataDir, "backup.db")];
  fs.writeFileSync(csv, linksCsv(0, 20_000));

  await time("`key create`", () => app.cli("key", "create", "--role", "analyst"));
  await time("`import`, 20,000 rows", () => app.cli("import", csv));
  await time("`export`, every click", () => {
    const env = app.env as NodeJS.ProcessEnv;
    return countRows(spawn(process.execPath, [packagePath("dist/cli.js"), "export"], { env }).stdout);
  });
  await time("`backup`", () => app.cli("backup", backup));
  fs.rmSync(backup);
}

export async function timeStart(app: Instance): Promise<void> {
  await app.stop();
  const readyMs = await timeMs(() => app.start());
  await sleep(IDLE_MS);
  table("Start", ["ready, ms", "idle, MB"])("`serve`", readyMs, residentMegabytes(serverOf(app).pid));
}
