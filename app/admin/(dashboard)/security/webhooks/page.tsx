import type { ReactNode } from "react";
import { pageContext } from "@/app/admin/page-context";
import { AddWebhook, WebhookList } from "@/components/security/webhooks";
import { PageHeader } from "@/components/ui/page-header";
import { listWebhooks } from "@/lib/alerts/webhooks";

export const metadata = { title: "Webhooks" };

export default async function WebhooksPage(): Promise<ReactNode> {
  const { items } = await listWebhooks(await pageContext("security:read"), {});
  return (
    <>
      <PageHeader
        title="Webhooks"
        description="Each gets every alert as a signed POST, retried for three days."
        actions={<AddWebhook />}
      />
      <WebhookList webhooks={items} />
    </>
  );
}
