import type { Transaction } from "@/lib/db/database";
import type { Finding } from "./finding";

/** Stores the alerts that are new, and queues each for every webhook. */
export async function raiseAlerts(tx: Transaction, findings: Finding[]): Promise<void> {
  const webhooks = await tx.webhook.findMany({ select: { id: true } });
  const deliveries = { create: webhooks.map(({ id }) => ({ webhookId: id })) };
  for (const finding of findings) {
    const event = `${finding.kind} ${finding.event}`;
    if (!(await tx.alert.count({ where: { event } })))
      await tx.alert.create({ data: { ...finding, event, deliveries } });
  }
}
