import fs from "node:fs";
import { AppError } from "@/lib/base/errors";
import { loadSettings } from "@/lib/base/settings";
import { migrate } from "@/lib/db/migrate";
import { sqliteFile } from "@/lib/db/sqlite";
import { COMMAND_LINE } from "@/lib/operations/actor";
import { type Context, createContext } from "@/lib/operations/context";
import { closeServices, openServices } from "@/lib/operations/services";

/** Runs a command's work on the instance's data, whether or not a server is running. */
export async function withContext<Result>(work: (context: Context) => Promise<Result>): Promise<Result> {
  const settings = loadSettings();
  await migrate(settings);
  const services = await openServices(settings);
  try {
    return await work(createContext(services, COMMAND_LINE));
  } finally {
    await closeServices(services);
  }
}

/** For a command that only reads: run in the wrong folder, it must not pass off a new database as the instance's. */
export function withExistingData<Result>(work: (context: Context) => Promise<Result>): Promise<Result> {
  const { dataDir, databaseUrl } = loadSettings();
  if (!databaseUrl && !fs.existsSync(sqliteFile(dataDir)))
    throw new AppError("not-found", `${dataDir} has no database. Set DATA_DIR or DATABASE_URL as the server has them.`);
  return withContext(work);
}
