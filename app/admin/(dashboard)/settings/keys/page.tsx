import type { ReactNode } from "react";
import { pageContext } from "@/app/admin/page-context";
import { KeysTable } from "@/components/accounts/keys-table";
import { NewKey } from "@/components/accounts/new-key";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { listKeys } from "@/lib/accounts/keys";

export const metadata = { title: "API keys" };

export default async function KeysPage(): Promise<ReactNode> {
  const context = await pageContext("account:own");
  const { items } = await listKeys(context, {});
  return (
    <>
      <PageHeader
        title="API keys"
        description="A key has a budget of its own, and can never do more than the account that it belongs to."
        actions={<NewKey role={context.actor.role} />}
      />
      <Card flush>
        <KeysTable keys={items} />
      </Card>
    </>
  );
}
