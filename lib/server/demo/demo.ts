import { randomBytes } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setupToken } from "@/lib/accounts/first-run";
import { redeem } from "@/lib/accounts/redeem";
import { addAgent } from "@/lib/agents/change-agents";
import { type LocalAgent, startLocalAgent, trustLocalAgents } from "@/lib/agents/local-agent";
import { repeat } from "@/lib/base/repeat";
import { loadSettings, SETTING_NAMES } from "@/lib/base/settings";
import { seed } from "@/lib/clicks/seed/seed";
import { createLink } from "@/lib/links/save-link";
import type { Context } from "@/lib/operations/context";
import { checkPort } from "../check-port";
import { withContext } from "../commands/with-context";
import { ingestSteps } from "../ingest-steps";
import { serve } from "../serve";
import { stopOnSignal } from "../signals";
import { createTraffic } from "./traffic";

const HISTORY = { links: 40, clicks: 40_000, days: 60 };
const VISIT_EVERY_MS = 700;
const LIVE_LINKS = [
  { slug: "hello", title: "Open to everyone", access: "public" },
  { slug: "prove-it", title: "Browsers solve a challenge", access: "challenge" },
  { slug: "agents-only", title: "Verified agents only", access: "verified" },
] as const;

export async function runDemo(): Promise<void> {
  await switchToThrowawaySettings();
  const settings = loadSettings();
  await checkPort(settings);
  const admin = { name: "Demo admin", email: "demo@example.com", password: randomBytes(9).toString("base64url") };
  const [stranger, ...recognised] = await Promise.all([startLocalAgent(), startLocalAgent(), startLocalAgent()]);
  await withContext(async (context) => {
    await redeem(context, { purpose: "setup", token: setupToken(settings.secret) }, admin);
    await furnish(context, recognised);
  });

  const serving = await serve(settings);
  const shortUrls = LIVE_LINKS.map(({ slug }) => `${settings.publicUrl}/${slug}`);
  const visiting = repeat("demo traffic", VISIT_EVERY_MS, await createTraffic({ recognised, stranger, shortUrls }));
  stopOnSignal(() => visiting.stop().then(serving.stop));
  await serving.ready;
  console.log(`Sign in as ${admin.email} with the password ${admin.password}`);
  console.log("The history is made up. Local agents are sending real signed, forged and replayed requests.");
  console.log("Ctrl-C stops the demo and deletes its data.");
}

/** Only PORT is kept, so that the demo can reach no real folder, database or Redis. Next.js inherits the result. */
async function switchToThrowawaySettings(): Promise<void> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "signpost-demo-"));
  process.once("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
  for (const name of SETTING_NAMES) if (name !== "PORT") delete process.env[name];
  Object.assign(process.env, { DATA_DIR: folder, SIGNPOST_DEMO: "1" }, await trustLocalAgents(folder));
}

async function furnish(context: Context, agents: LocalAgent[]): Promise<void> {
  await seed(context, ingestSteps, HISTORY);
  for (const link of LIVE_LINKS) await createLink(context, { ...link, url: `https://example.com/${link.slug}` });
  for (const [index, { origin }] of agents.entries()) {
    await addAgent(context, { url: origin, name: `Local agent ${index + 1}` });
  }
}
