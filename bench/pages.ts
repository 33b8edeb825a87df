import { request } from "undici";
import { setupToken } from "@/lib/accounts/first-run";
import { redeem } from "@/lib/accounts/redeem";
import { loadSettings } from "@/lib/base/settings";
import { closeServices, openServices } from "@/lib/operations/services";
import type { Instance } from "@/lib/testing/instance";
import { repeated } from "./calls";
import { table, timeMs } from "./report";

const ADMIN = { name: "Admin", email: "admin@example.com", password: "correct horse battery staple" };
const PAGES = [
  "",
  "?country=DE",
  "/links",
  "/links/1",
  "/clicks",
  "/agents",
  "/policies",
  "/policies/traffic",
  "/security",
];

export async function timePages(app: Instance): Promise<void> {
  const headers = { cookie: await signIn(app) };
  const row = table("Page", ["first byte ms", "whole ms"]);
  for (const page of PAGES.map((path) => `/admin${path}`)) {
    const load = async (): Promise<{ firstByteMs: number; wholeMs: number }> => {
      const startMs = performance.now();
      const { statusCode, body } = await request(app.url + page, { headers });
      if (statusCode !== 200) throw new Error(`${page} answered ${statusCode}`);
      const firstByteMs = performance.now() - startMs;
      return { firstByteMs, wholeMs: firstByteMs + (await timeMs(() => body.text())) };
    };
    const [firstByteMs] = await repeated(async () => (await load()).firstByteMs);
    const [wholeMs] = await repeated(async () => (await load()).wholeMs);
    row(`\`${page}\``, firstByteMs, wholeMs);
  }
}

async function signIn(app: Instance): Promise<string> {
  const services = await openServices(loadSettings(app.env));
  await redeem(services, { purpose: "setup", token: setupToken(services.settings.secret) }, ADMIN);
  await closeServices(services);
  const fields = { origin: app.url, "content-type": "application/json" };
  const { headers } = await app.send("/api/auth/sign-in/email", fields, {
    method: "POST",
    body: JSON.stringify(ADMIN),
  });
  return headers["set-cookie"]?.map((cookie) => cookie.split(";")[0]).join("; ") ?? "";
}
