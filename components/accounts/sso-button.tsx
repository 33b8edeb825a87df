"use client";

import type { ReactNode } from "react";
import { ActionButton } from "@/components/ui/action-button";
import { callAuth } from "./auth-client";

export function SsoButton({ next }: { next?: string }): ReactNode {
  return (
    <>
      <p className="flex items-center gap-3 text-muted text-xs before:flex-1 before:border-t after:flex-1 after:border-t">
        or
      </p>
      <ActionButton
        action={() => callAuth<{ url: string }>("/sign-in/social", { next })}
        onSuccess={({ url }) => location.assign(url)}
      >
        Use single sign-on
      </ActionButton>
    </>
  );
}
