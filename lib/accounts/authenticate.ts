import { getSessionCookie } from "better-auth/cookies";
import { constantTimeEqual, makeSignature } from "better-auth/crypto";
import { log } from "@/lib/base/log";
import type { Role } from "@/lib/base/vocabulary";
import type { Actor } from "@/lib/operations/actor";
import type { Services } from "@/lib/operations/services";
import { lesserRole } from "./roles";
import { hashToken } from "./tokens";

export const COOKIE_PREFIX = "signpost";

/** A key's last use is known to within this, so that a busy key does not turn its reads into writes. */
const LAST_USE_STEP_MS = 300_000;

const account = { select: { id: true, name: true, role: true, suspendedAt: true } } as const;

/** Who sent these headers. Nothing is cached, so a revoked key or session fails on every node at once. */
export function authenticate(services: Services, headers: Headers): Promise<Actor | undefined> {
  const authorization = headers.get("authorization") ?? "";
  // Any other scheme is for a proxy in front of the dashboard.
  return /^bearer\b/i.test(authorization)
    ? actorOfKey(services, authorization.slice("bearer".length).trim())
    : actorOfSession(services, headers);
}

async function actorOfKey({ db }: Services, secret: string): Promise<Actor | undefined> {
  const key = await db.read.apiKey.findUnique({ where: { hash: hashToken(secret) }, include: { user: account } });
  const now = new Date();
  if (!key?.user || key.user.suspendedAt || (key.expiresAt && key.expiresAt <= now)) return undefined;
  const role = lesserRole(key.role as Role, key.user.role as Role);
  if (!role) return undefined;

  if (!key.lastUsedAt || now.getTime() - key.lastUsedAt.getTime() > LAST_USE_STEP_MS) {
    db.write((tx) => tx.apiKey.updateMany({ where: { id: key.id }, data: { lastUsedAt: now } })).catch((error) =>
      log.warn({ err: error }, "A key's last use was not stored"),
    );
  }
  const { id, name } = key.user;
  return { id, name, role, via: "key", keyId: key.id, points: key.points, inFlight: key.inFlight };
}

/** Reads better-auth's cookie without starting better-auth, which would wait for the OIDC provider. */
export async function actorOfSession({ db, settings }: Services, headers: Headers): Promise<Actor | undefined> {
  const [token, signature] = getSessionCookie(headers, { cookiePrefix: COOKIE_PREFIX })?.split(".") ?? [];
  if (!token || !signature || !constantTimeEqual(signature, await makeSignature(token, settings.secret))) {
    return undefined;
  }
  const session = await db.read.session.findUnique({ where: { token }, include: { user: account } });
  if (!session?.user || session.user.suspendedAt || session.expiresAt <= new Date()) return undefined;
  const { id, name, role } = session.user;
  return { id, name, role: role as Role, via: "session", sessionId: session.id };
}
