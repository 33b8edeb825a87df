"use client";

import Link, { useLinkStatus } from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { LoadingBar } from "./url-state";

/**
 * A link that shows that it is loading. It is not prefetched, since a page can hold hundreds and each costs the server a
 * render; one that only changes the query keeps the scroll position.
 */
export function PageLink({ href, children, ...props }: ComponentProps<typeof Link> & { href: string }): ReactNode {
  return (
    <Link href={href} prefetch={false} scroll={!href.startsWith("?")} {...props}>
      {children}
      <WhileLoading />
    </Link>
  );
}

function WhileLoading(): ReactNode {
  return useLinkStatus().pending && <LoadingBar />;
}
