import { z } from "zod";
import type { Alert } from "@/lib/db/generated/client";
import { recordAudit } from "@/lib/operations/audit";
import type { Context } from "@/lib/operations/context";
import { defineOperation } from "@/lib/operations/operation";
import { pageFields, rowIdSchema, toPage } from "@/lib/operations/paging";
import { may } from "@/lib/operations/permissions";
import { type AlertKind, type alertSchema, type ListedAlert, listedAlertSchema } from "./schemas";

export const listAlerts = defineOperation({
  summary: "List alerts",
  description: "Newest first.",
  permission: "security:read",
  input: z.object({ state: z.enum(["open", "dismissed"]).default("open"), ...pageFields }),
  output: z.object({ items: z.array(listedAlertSchema), next: z.int().nullable() }),
  async run({ db }, { state, after, limit }) {
    const alerts = await db.read.alert.findMany({
      where: { dismissedAt: state === "open" ? null : { not: null }, id: { lt: after } },
      orderBy: { id: "desc" },
      take: limit + 1,
    });
    const actorIds = [...new Set(alerts.flatMap(({ actorId }) => actorId ?? []))];
    const accounts = await db.read.user.findMany({ where: { id: { in: actorIds } } });
    const listed = alerts.map((alert): ListedAlert => {
      const account = accounts.find(({ id }) => id === alert.actorId);
      return { ...describeAlert(alert), actorState: account ? (account.suspendedAt ? "suspended" : "active") : null };
    });
    return toPage(listed, limit);
  },
});

export const dismissAlerts = defineOperation({
  summary: "Dismiss alerts",
  permission: "security:write",
  input: z.object({ ids: z.array(rowIdSchema).min(1).max(500) }),
  output: z.object({ dismissed: z.int() }),
  run: ({ db, actor }, { ids }) =>
    db.write(async (tx) => {
      const where = { id: { in: ids }, dismissedAt: null };
      const alerts = await tx.alert.findMany({ where, select: { id: true, message: true } });
      if (alerts.length === 0) return { dismissed: 0 };
      await tx.alert.updateMany({ where, data: { dismissedAt: new Date() } });
      const target = alerts.length === 1 ? "1 alert" : `${alerts.length} alerts`;
      await recordAudit(tx, actor, { action: "alert.dismissed", target, before: { alerts } });
      return { dismissed: alerts.length };
    }),
});

/** Those that the actor may see. */
export async function countOpenAlerts({ db, actor }: Context): Promise<number> {
  return may(actor, "security:read") ? db.read.alert.count({ where: { dismissedAt: null } }) : 0;
}

export function describeAlert(alert: Alert): z.infer<typeof alertSchema> {
  const { id, kind, message, actorId, actorName, createdAt, dismissedAt } = alert;
  return {
    id,
    kind: kind as AlertKind,
    message,
    actor: actorId && actorName ? { id: actorId, name: actorName } : null,
    createdAt: createdAt.toISOString(),
    dismissed: dismissedAt !== null,
  };
}
