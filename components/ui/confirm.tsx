"use client";

import { type ReactNode, useState } from "react";
import { ActionButton } from "./action-button";
import { Dialog, DialogClose, type DialogProps } from "./dialog";
import type { Action } from "./use-action";

type ConfirmProps<Data> = Action<Data> &
  Pick<DialogProps, "trigger" | "open" | "onOpenChange" | "title"> & {
    confirmLabel: string;
    /** What the step will affect. */
    children: ReactNode;
  };

/** Asks before a destructive step. */
export function Confirm<Data>(props: ConfirmProps<Data>): ReactNode {
  const { trigger, open, onOpenChange, title, confirmLabel, children, onSuccess, ...action } = props;
  const [ownOpen, setOwnOpen] = useState(false);

  function setOpen(next: boolean): void {
    setOwnOpen(next);
    onOpenChange?.(next);
  }

  function finish(data: Data): void {
    setOpen(false);
    onSuccess?.(data);
  }

  return (
    <Dialog
      role="alertdialog"
      size="sm"
      trigger={trigger}
      open={open ?? ownOpen}
      onOpenChange={setOpen}
      title={title}
      description={children}
    >
      <div className="flex justify-end gap-2">
        <DialogClose />
        <ActionButton variant="danger" onSuccess={finish} {...action}>
          {confirmLabel}
        </ActionButton>
      </div>
    </Dialog>
  );
}
