"use client";

import { Plus, Webhook as WebhookIcon } from "lucide-react";
import type { ReactNode } from "react";
import { perform } from "@/app/admin/perform";
import { ActionButton } from "@/components/ui/action-button";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Confirm } from "@/components/ui/confirm";
import { EmptyState } from "@/components/ui/empty-state";
import { TextField } from "@/components/ui/fields";
import { plural } from "@/components/ui/format";
import { SecretDialog } from "@/components/ui/secret-dialog";
import { Time } from "@/components/ui/time";
import { toast } from "@/components/ui/toast";
import type { Webhook } from "@/lib/alerts/schemas";

export function AddWebhook(): ReactNode {
  return (
    <SecretDialog
      trigger={
        <Button variant="primary">
          <Plus />
          Add webhook
        </Button>
      }
      title="Add a webhook"
      defaults={{ url: "" }}
      submit={(values) => perform("addWebhook", values)}
      submitLabel="Add"
      secretIn={({ secret }) => secret}
      advice="With this secret, any Standard Webhooks library checks that a message came from here."
    >
      <TextField name="url" label="URL" type="url" placeholder="https://example.com/alerts" />
    </SecretDialog>
  );
}

export function WebhookList({ webhooks }: { webhooks: Webhook[] }): ReactNode {
  return (
    <Card flush>
      {webhooks.length === 0 && (
        <EmptyState icon={WebhookIcon} title="No webhooks">
          Alerts appear only in this dashboard.
        </EmptyState>
      )}
      <ul className="divide-y">
        {webhooks.map((webhook) => (
          <WebhookRow key={webhook.id} webhook={webhook} />
        ))}
      </ul>
    </Card>
  );
}

function WebhookRow({ webhook: { id, url, lastAttemptAt, problem, waiting } }: { webhook: Webhook }): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-2 px-4 py-3 sm:px-5">
      <div className="wrap-anywhere min-w-0 flex-1 basis-72">
        <p className="font-medium">{url}</p>
        <p className={`text-[13px] ${problem ? "text-danger" : "text-muted"}`}>
          {lastAttemptAt ? (
            <>
              {problem ? "Failed" : "Delivered"} <Time value={lastAttemptAt} relative />. {problem}
            </>
          ) : (
            "Nothing sent yet."
          )}
          {waiting > 0 && ` ${plural(waiting, "alert")} waiting.`}
        </p>
      </div>
      <ActionButton
        size="sm"
        action={() => perform("testWebhook", { id })}
        onSuccess={(result) => (result.problem ? toast.error(result.problem) : toast("The test was delivered"))}
      >
        Send a test
      </ActionButton>
      <Confirm
        trigger={<Button size="sm">Remove</Button>}
        title="Remove this webhook?"
        confirmLabel="Remove"
        action={() => perform("removeWebhook", { id })}
        success="Webhook removed"
      >
        {url} gets no more alerts, not even those that are waiting.
      </Confirm>
    </li>
  );
}
