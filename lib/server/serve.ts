import { log } from "@/lib/base/log";
import type { Settings } from "@/lib/base/settings";
import { closeServices, openServices } from "@/lib/operations/services";
import { startRedirector } from "@/lib/redirect/runtime";
import { announce } from "./announce";
import { startBackgroundThread } from "./background-thread";
import { claimData } from "./claim-data";
import { startDashboard } from "./dashboard";
import { startEdge } from "./edge";
import { tuneEngine } from "./tune-engine";

export type Serving = { ready: Promise<void>; stop(): Promise<void> };

/** Three parts, so that none can stall another: the edge server here, a thread for the database, and Next.js. */
export async function serve(settings: Settings): Promise<Serving> {
  tuneEngine();
  await claimData(settings);
  const dashboard = startDashboard(settings);
  const background = startBackgroundThread(settings);
  const services = await openServices(settings, background.storeTallies);
  await background.ready;
  const redirector = await startRedirector(services);
  const edge = await startEdge(settings, redirector, dashboard);

  return {
    ready: dashboard.ready.then(() => announce(services)),
    async stop() {
      log.info("stopping");
      await edge.drain();
      await redirector.close();
      await closeServices(services);
      await Promise.all([background.stop(), dashboard.stop()]);
    },
  };
}
