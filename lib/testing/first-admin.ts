import { setupToken } from "@/lib/accounts/first-run";
import { redeem } from "@/lib/accounts/redeem";
import { loadSettings } from "@/lib/base/settings";
import { closeServices, openServices } from "@/lib/operations/services";
import type { Instance } from "./instance";

export const ADMIN = { name: "Admin", email: "admin@example.com", password: "correct horse battery staple" };

/** As the first-run link does, but with no browser. */
export async function createAdmin(app: Instance): Promise<void> {
  const services = await openServices(loadSettings(app.env));
  await redeem(services, { purpose: "setup", token: setupToken(services.settings.secret) }, ADMIN);
  await closeServices(services);
}

/** Returns the admin's `Cookie` header. */
export async function signIn(app: Instance): Promise<string> {
  const fields = { origin: app.env.PUBLIC_URL as string, "content-type": "application/json" };
  const options = { method: "POST", body: JSON.stringify(ADMIN) };
  const { headers } = await app.send("/api/auth/sign-in/email", fields, options);
  return headers["set-cookie"]?.map((cookie) => cookie.split(";")[0]).join("; ") ?? "";
}
