"use client";

import { parseAsString, useQueryStates } from "nuqs";
import { createContext, type ReactNode, startTransition, use, useTransition } from "react";

const LoadingContext = createContext(startTransition);

/** While the server renders a changed URL, the old page stays as it is under a thin moving bar. */
export function UrlLoadingBar({ children }: { children: ReactNode }): ReactNode {
  const [loading, startLoading] = useTransition();
  return (
    <LoadingContext value={startLoading}>
      {loading && <LoadingBar />}
      {children}
    </LoadingContext>
  );
}

export function LoadingBar(): ReactNode {
  return <span aria-hidden className="fixed top-0 left-0 z-60 h-0.5 w-1/3 animate-sweep bg-verified" />;
}

type Values<Key extends string> = Record<Key, string | null>;
type SetValues<Key extends string> = (values: Partial<Values<Key>>, options?: { history: "push" | "replace" }) => void;

/** Query parameters that the server renders from. Changing one returns to the first page, whose cursor is `after`. */
export function useUrlState<Key extends string>(keys: readonly Key[]): [Values<Key>, SetValues<Key>] {
  const parsers = Object.fromEntries([...keys, "after"].map((key) => [key, parseAsString]));
  const [values, setValues] = useQueryStates(parsers, {
    shallow: false,
    history: "push",
    startTransition: use(LoadingContext),
  });
  return [values as Values<Key>, (changes, options) => setValues({ after: null, ...changes }, options)];
}
