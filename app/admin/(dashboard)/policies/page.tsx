import type { ReactNode } from "react";
import { pageContext } from "@/app/admin/page-context";
import { PolicyEditor } from "@/components/policies/editor";
import { PageHeader } from "@/components/ui/page-header";
import { listAgents } from "@/lib/agents/read-agents";
import { findLinkLabels } from "@/lib/analytics/link-labels";
import { getPolicies } from "@/lib/policy/change-policies";

export const metadata = { title: "Policies" };

export default async function PoliciesPage(): Promise<ReactNode> {
  const context = await pageContext("policies:read");
  const saved = await getPolicies(context, {});
  const { items: agents } = await listAgents(context, {});
  const labels = await findLinkLabels(context.db, Object.keys(saved.links).map(Number));
  return (
    <>
      <PageHeader title="Policies" description="Who may follow a link, and how often. Changes apply within a second." />
      <PolicyEditor
        saved={saved}
        allowlist={agents.map(({ identity, name, kind }) => ({ identity, name, kind }))}
        linkNames={Object.fromEntries([...labels].map(([id, { domain, slug }]) => [id, `${domain}/${slug}`]))}
      />
    </>
  );
}
