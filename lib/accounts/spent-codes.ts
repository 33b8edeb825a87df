import { AppError } from "@/lib/base/errors";
import type { Database } from "@/lib/db/database";
import { hashToken } from "./tokens";

/** A code is accepted in its own 30 seconds, and in those on either side. */
const CODE_LIFETIME_MS = 90_000;

/**
 * Takes back a sign-in whose TOTP code has made one already (RFC 6238 §5.2), which better-auth allows.
 * Only its answer says whose code it was, so this comes after it, and before the browser gets the cookie.
 */
export async function spendCode(db: Database, code: unknown, signedIn: Response): Promise<void> {
  const { token, user } = await signedIn.clone().json();
  const id = hashToken(`${user.id} ${code}`);
  const now = new Date();
  const first = await db.write(async (tx) => {
    if (await tx.verification.count({ where: { id, expiresAt: { gt: now } } })) {
      await tx.session.deleteMany({ where: { token } });
      return false;
    }
    const times = { createdAt: now, updatedAt: now, expiresAt: new Date(now.getTime() + CODE_LIFETIME_MS) };
    const create = { id, identifier: "spent-code", value: user.id, ...times };
    await tx.verification.upsert({ where: { id }, create, update: times });
    return true;
  });
  if (!first) throw new AppError("unauthenticated", "That code has been used. Start again, with the next one.");
}
