"use client";

import { Tabs } from "@base-ui/react/tabs";
import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { PageLink } from "@/components/ui/page-link";

export function ViewAll({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <PageLink href={href} scroll className="flex h-6 w-fit items-center gap-1 text-[13px] text-muted hover:text-ink">
      {children}
      <ArrowRight className="size-3.5" />
    </PageLink>
  );
}

type Panel = { label: string; content: ReactNode };

/** A card that holds one breakdown, or several related ones behind small tabs. */
export function BreakdownCard({ title, panels }: { title: string; panels: Panel[] }): ReactNode {
  if (panels.length === 1) return <Card title={title}>{panels[0]?.content}</Card>;
  const tabs = (
    <Tabs.List aria-label={title} className="-my-1 -mr-2 flex">
      {panels.map(({ label }) => (
        <Tabs.Tab
          key={label}
          value={label}
          className="h-6 rounded-md px-2 font-medium text-muted text-xs hover:text-ink data-active:bg-subtle data-active:text-ink"
        >
          {label}
        </Tabs.Tab>
      ))}
    </Tabs.List>
  );
  return (
    <Tabs.Root defaultValue={panels[0]?.label} className="grid min-w-0">
      <Card title={title} actions={tabs}>
        {panels.map(({ label, content }) => (
          <Tabs.Panel key={label} value={label}>
            {content}
          </Tabs.Panel>
        ))}
      </Card>
    </Tabs.Root>
  );
}
