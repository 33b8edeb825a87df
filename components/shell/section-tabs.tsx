"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { PageLink } from "@/components/ui/page-link";
import { TAB, TAB_LIST } from "@/components/ui/tab-style";
import { locate, type Section } from "./navigation";

export function SectionTabs({ groups }: { groups: Section[][] }): ReactNode {
  const pathname = usePathname();
  const here = locate(groups, pathname);
  // A page beneath a tab has its own way back instead.
  if (here?.page.href !== pathname || here.section.pages.length < 2) return null;
  return (
    <nav aria-label={here.section.name} className={`-mt-2 ${TAB_LIST}`}>
      {here.section.pages.map((page) => (
        <PageLink
          key={page.href}
          href={page.href}
          className={TAB}
          {...(page === here.page && { "aria-current": "page", "data-active": true, ref: reveal })}
        >
          {page.label}
        </PageLink>
      ))}
    </nav>
  );
}

/** On a phone, the current tab may lie past the edge. */
function reveal(tab: HTMLElement | null): void {
  const list = tab?.parentElement;
  if (tab && list) list.scrollLeft = tab.offsetLeft - list.clientWidth / 2;
}
