"use client";

import { useTransition } from "react";
import { attempt, type Result } from "./result";
import { toast } from "./toast";

export type Success<Data> = {
  /** The toast to show. */
  success?: string | ((data: Data) => string);
  /** Offered in that toast. */
  undo?: (data: Data) => Promise<Result<unknown>>;
  onSuccess?: (data: Data) => void;
};

export type Action<Data> = Success<Data> & { action: () => Promise<Result<Data>> };

export function reportSuccess<Data>(data: Data, { success, undo, onSuccess }: Success<Data>): void {
  if (success) {
    toast(typeof success === "string" ? success : success(data), {
      undo: undo && (() => runAction({ action: () => undo(data), success: "Undone" })),
    });
  }
  onSuccess?.(data);
}

async function runAction<Data>({ action, ...success }: Action<Data>): Promise<void> {
  const result = await attempt(action);
  if (result.ok) reportSuccess(result.data, success);
  else toast.error(result.problem.detail);
}

/** Runs a change that has no form, and reports its end in a toast. */
export function useAction(): { run: <Data>(action: Action<Data>) => void; pending: boolean } {
  const [pending, startTransition] = useTransition();
  return { run: (action) => startTransition(() => runAction(action)), pending };
}
