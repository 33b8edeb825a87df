import { randomBytes, randomUUID } from "node:crypto";
import { symmetricEncrypt } from "better-auth/crypto";
import { z } from "zod";
import { AppError } from "@/lib/base/errors";
import type { Reader } from "@/lib/db/database";
import type { Webhook as Row } from "@/lib/db/generated/client";
import { recordAudit } from "@/lib/operations/audit";
import type { Context } from "@/lib/operations/context";
import { defineOperation } from "@/lib/operations/operation";
import { rowIdSchema } from "@/lib/operations/paging";
import { send } from "./deliver";
import { type Webhook, webhookSchema } from "./schemas";

const MOST_WEBHOOKS = 10;

const byId = z.object({ id: rowIdSchema });

const urlSchema = z
  .url({ protocol: /^https$/, normalize: true, error: "Enter an https:// address.", abort: true })
  .max(2048)
  .refine((url) => !new URL(url).username && !new URL(url).password, "Leave out the user name and password.");

export const listWebhooks = defineOperation({
  summary: "List webhooks",
  permission: "security:read",
  input: z.object({}),
  output: z.object({ items: z.array(webhookSchema), next: z.null() }),
  async run({ db }) {
    const rows = await db.read.webhook.findMany({ include: { _count: true }, orderBy: { id: "asc" } });
    return { items: rows.map((row) => describeWebhook(row, row._count.deliveries)), next: null };
  },
});

export const addWebhook = defineOperation({
  summary: "Send alerts to a webhook",
  description: "The answer holds its Standard Webhooks signing secret, which is never shown again.",
  permission: "security:write",
  input: z.object({ url: urlSchema }),
  output: webhookSchema.extend({ secret: z.string() }),
  async run({ db, actor, settings }, { url }) {
    const secret = `whsec_${randomBytes(32).toString("base64")}`;
    const data = { url, secret: await symmetricEncrypt({ key: settings.secret, data: secret }) };
    return db.write(async (tx) => {
      if ((await tx.webhook.count()) >= MOST_WEBHOOKS) {
        throw new AppError("conflict", `There can be ${MOST_WEBHOOKS} webhooks. Remove one first.`);
      }
      const webhook = await tx.webhook.create({ data });
      const after = audited(webhook);
      await recordAudit(tx, actor, { action: "webhook.added", target: after.origin, after });
      return { ...describeWebhook(webhook, 0), secret };
    });
  },
});

export const removeWebhook = defineOperation({
  summary: "Remove a webhook",
  description: "It gets one last message, which says who removed it.",
  permission: "security:write",
  input: byId,
  output: z.void(),
  async run(context, { id }) {
    const { db, actor } = context;
    const webhook = await db.write(async (tx) => {
      const removed = await findWebhook(tx, id);
      const before = audited(removed);
      await tx.webhook.delete({ where: { id } });
      await recordAudit(tx, actor, { action: "webhook.removed", target: before.origin, before });
      return removed;
    });
    // Otherwise a stolen key could silence the alerts first, and nobody who relies on them would know.
    await sendNow(context, webhook, "webhook.removed", { actor: { id: actor.id, name: actor.name } });
  },
});

export const testWebhook = defineOperation({
  summary: "Send a test message to a webhook",
  permission: "security:write",
  input: byId,
  output: webhookSchema.pick({ problem: true }),
  async run(context, { id }) {
    return { problem: await sendNow(context, await findWebhook(context.db.read, id), "webhook.test", {}) };
  },
});

/** A message that is no alert, and is tried once. */
function sendNow(context: Context, webhook: Row, type: string, data: object): Promise<string | null> {
  const timestamp = new Date().toISOString();
  return send(context, webhook, { id: randomUUID(), type, timestamp, data, caller: context.actor.name });
}

async function findWebhook(client: Reader, id: number): Promise<Row> {
  const webhook = await client.webhook.findUnique({ where: { id } });
  if (!webhook) throw new AppError("not-found", "There is no such webhook.");
  return webhook;
}

/** The path of a webhook is often its password, and the audit log is exported and sent to other webhooks. */
function audited({ id, url }: Row): { id: number; origin: string } {
  return { id, origin: new URL(url).origin };
}

function describeWebhook({ id, url, createdAt, lastAttemptAt, problem }: Row, waiting: number): Webhook {
  return {
    id,
    url,
    createdAt: createdAt.toISOString(),
    lastAttemptAt: lastAttemptAt?.toISOString() ?? null,
    problem,
    waiting,
  };
}
