import { z } from "zod";
import { AppError } from "@/lib/base/errors";
import type { Session as SessionRow } from "@/lib/db/generated/client";
import type { Actor } from "@/lib/operations/actor";
import { recordAudit } from "@/lib/operations/audit";
import { defineOperation } from "@/lib/operations/operation";
import type { Services } from "@/lib/operations/services";
import { ownAccount } from "./own-account";
import { idInput, type Session, sessionSchema } from "./schemas";

export const listSessions = defineOperation({
  summary: "List where the caller is signed in",
  permission: "account:own",
  input: z.object({}),
  output: z.object({ items: z.array(sessionSchema), next: z.null() }),
  async run({ db, actor }) {
    const sessions = await db.read.session.findMany({
      where: { user: ownAccount(actor), expiresAt: { gt: new Date() } },
      orderBy: { createdAt: "desc" },
    });
    return { items: sessions.map((session) => describeSession(session, actor)), next: null };
  },
});

export const revokeSession = defineOperation({
  summary: "End one of the caller's sessions",
  permission: "account:own",
  input: idInput,
  output: z.void(),
  run: ({ db, actor }, { id }) =>
    db.write(async (tx) => {
      const session = await tx.session.findFirst({ where: { id, user: ownAccount(actor) } });
      if (!session) throw new AppError("not-found", "There is no such session.");
      await tx.session.delete({ where: { id } });
      const before = describeSession(session, actor);
      await recordAudit(tx, actor, { action: "session.revoked", target: actor.name, before });
    }),
});

export async function forgetExpiredSignIns({ db }: Services): Promise<void> {
  const expired = { where: { expiresAt: { lt: new Date() } } };
  await db.write(async (tx) => {
    await tx.session.deleteMany(expired);
    await tx.verification.deleteMany(expired);
    await tx.ticket.deleteMany(expired);
  });
}

function describeSession(session: SessionRow, actor: Actor): Session {
  return {
    id: session.id,
    current: session.id === actor.sessionId,
    address: session.ipAddress || null,
    userAgent: session.userAgent || null,
    createdAt: session.createdAt.toISOString(),
    expiresAt: session.expiresAt.toISOString(),
  };
}
