import { createHmac } from "node:crypto";
import type { Reader } from "@/lib/db/database";
import type { Services } from "@/lib/operations/services";

/** The link that creates the first admin, until there is one. Every node and every start gives the same link. */
export async function firstRunLink({ db, settings }: Services): Promise<string | undefined> {
  if (await hasAdmin(db.read)) return undefined;
  return `${settings.publicUrl}/admin/setup?token=${setupToken(settings.secret)}`;
}

export function setupToken(secret: string): string {
  return createHmac("sha256", secret).update("first-run").digest("base64url");
}

/** Once true this stays true, because the last admin cannot be removed. Service accounts do not count. */
export async function hasAdmin(client: Reader): Promise<boolean> {
  return (await client.user.count({ where: { kind: "person", role: "admin" } })) > 0;
}
