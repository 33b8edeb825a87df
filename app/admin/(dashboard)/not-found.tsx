import { Compass } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";

export default function NotFound(): ReactNode {
  return (
    <>
      <PageHeader title="Not found" />
      <Card>
        <EmptyState
          icon={Compass}
          title="There is nothing at this address"
          actions={<ButtonLink href="/admin">Go to the overview</ButtonLink>}
        >
          It may have been deleted, or your role may not be allowed to see it.
        </EmptyState>
      </Card>
    </>
  );
}
