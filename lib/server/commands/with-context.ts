import { loadSettings } from "@/lib/base/settings";
import { migrate } from "@/lib/db/migrate";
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
