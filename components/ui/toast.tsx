"use client";

import { Toast } from "@base-ui/react/toast";
import { CircleAlert, CircleCheck, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "./button";

/** Long enough to read an error, or to reach Undo. */
const LINGER_MS = 12_000;

const manager = Toast.createToastManager();

export function toast(description: string, { undo }: { undo?: () => void } = {}): void {
  const onClick = (): void => {
    manager.close(id);
    undo?.();
  };
  const id = manager.add({
    description,
    ...(undo && { timeout: LINGER_MS, actionProps: { children: "Undo", onClick } }),
  });
}

toast.error = (description: string): void => {
  manager.add({ description, type: "error", timeout: LINGER_MS });
};

export function Toaster(): ReactNode {
  return (
    <Toast.Provider toastManager={manager}>
      <Toast.Portal>
        <Toast.Viewport className="fixed right-4 bottom-4 z-60 flex w-[min(24rem,100%-2rem)] flex-col-reverse gap-2">
          <Toasts />
        </Toast.Viewport>
      </Toast.Portal>
    </Toast.Provider>
  );
}

function Toasts(): ReactNode {
  return Toast.useToastManager().toasts.map((item) => (
    <Toast.Root key={item.id} toast={item} className="popup flex items-center gap-2.5 p-2 pl-3.5 data-limited:hidden">
      {item.type === "error" ? <CircleAlert className="text-danger" /> : <CircleCheck className="text-success" />}
      <Toast.Title render={<p />} className="wrap-anywhere min-w-0 flex-1">
        {item.description}
      </Toast.Title>
      <Toast.Action render={<Button size="sm" />} />
      <Toast.Close render={<IconButton label="Dismiss" />} aria-hidden={false}>
        <X />
      </Toast.Close>
    </Toast.Root>
  ));
}
