import { symmetricDecrypt } from "better-auth/crypto";
import { Webhook as Signer } from "standardwebhooks";
import type { Webhook } from "@/lib/db/generated/client";
import type { Services } from "@/lib/operations/services";
import { guardedFetch } from "@/lib/outbound/guarded-fetch";
import { describeAlert } from "./alerts";

/** The waits between attempts, as Standard Webhooks suggests them: about three days in all. */
const RETRY_SECONDS = [5, 300, 1800, 7200, 18_000, 36_000, 50_400, 72_000, 86_400];
const MOST_A_RUN = 20;

type Message = { id: string; type: string; timestamp: string; data: object; caller: string };

/** Sends what is due. Webhooks do not wait for each other, and one that fails is left alone until the next run. */
export async function deliverAlerts(services: Services, nowMs = Date.now()): Promise<void> {
  const webhooks = await services.db.read.webhook.findMany();
  await Promise.all(webhooks.map((webhook) => deliverTo(services, webhook, nowMs)));
}

async function deliverTo(services: Services, webhook: Webhook, nowMs: number): Promise<void> {
  const due = await services.db.read.delivery.findMany({
    where: { webhookId: webhook.id, dueAt: { lte: new Date(nowMs) } },
    include: { alert: true },
    orderBy: { dueAt: "asc" },
    take: MOST_A_RUN,
  });
  for (const { id, alert, failures } of due) {
    const data = describeAlert(alert);
    const message = { id, type: `alert.${data.kind}`, timestamp: data.createdAt, data, caller: "alerts" };
    const problem = await send(services, webhook, message);
    const waitSeconds = problem ? RETRY_SECONDS[failures] : undefined;
    const retry = waitSeconds && { failures: failures + 1, dueAt: new Date(nowMs + waitSeconds * 1000) };
    await services.db.write((tx) =>
      retry ? tx.delivery.updateMany({ where: { id }, data: retry }) : tx.delivery.deleteMany({ where: { id } }),
    );
    if (problem) return;
  }
}

/** Posts one signed message, and notes on the webhook how that went. Returns why it failed, or null. */
export async function send(services: Services, webhook: Webhook, message: Message): Promise<string | null> {
  const problem = await post(services, webhook, message);
  const data = { lastAttemptAt: new Date(), problem };
  await services.db.write((tx) => tx.webhook.updateMany({ where: { id: webhook.id }, data }));
  return problem;
}

async function post(services: Services, webhook: Webhook, { id, caller, ...payload }: Message): Promise<string | null> {
  const secret = await symmetricDecrypt({ key: services.settings.secret, data: webhook.secret }).catch(() => undefined);
  if (!secret) return "SECRET has changed since this webhook was added. Add it again.";
  const body = JSON.stringify(payload);
  const now = new Date();
  const headers = {
    "content-type": "application/json",
    "webhook-id": id,
    "webhook-timestamp": `${Math.floor(now.getTime() / 1000)}`,
    "webhook-signature": new Signer(secret).sign(id, now, body),
  };
  const request = { url: webhook.url, method: "POST", headers, body, cause: "webhook", caller } as const;
  const answer = await guardedFetch(services, request);
  if (!answer.ok) return answer.detail;
  return answer.status >= 200 && answer.status < 300 ? null : `It answered ${answer.status}.`;
}
