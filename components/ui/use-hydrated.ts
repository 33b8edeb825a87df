"use client";

import { useSyncExternalStore } from "react";

const neverChanges = (): (() => void) => () => {};

/** False until the page's scripts have taken over from the server's HTML. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
}
