"use client";

import { Search, X } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "./button";
import { Input, type Option, Select } from "./input";
import { useUrlState } from "./url-state";
import { useHydrated } from "./use-hydrated";

const TYPING_PAUSE_MS = 200;

export function SearchBox({ label, param = "q" }: { label: string; param?: string }): ReactNode {
  const [values, setValues] = useUrlState([param]);
  const hydrated = useHydrated();
  // What is being typed, until the pause after which the URL takes it.
  const [draft, setDraft] = useState<string>();
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);

  function type(text: string): void {
    setDraft(text);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => {
      setValues({ [param]: text || null }, { history: values[param] ? "replace" : "push" });
      setDraft(undefined);
    }, TYPING_PAUSE_MS);
  }

  return (
    <div className="relative flex min-w-0 flex-1 basis-52 items-center sm:max-w-xs">
      <Search className="pointer-events-none absolute left-3 text-muted" />
      <Input
        type="search"
        aria-label={label}
        aria-keyshortcuts="/"
        placeholder={label}
        readOnly={!hydrated}
        value={draft ?? values[param] ?? ""}
        onChange={(event) => type(event.target.value)}
        className="peer pl-9"
      />
      <kbd className="pointer-events-none absolute right-2.5 hidden rounded border px-1.5 text-muted text-xs sm:peer-placeholder-shown:block">
        /
      </kbd>
    </div>
  );
}

type UrlSelectProps = {
  param: string;
  label: string;
  /** The option with the value "" leaves the parameter out. */
  options: readonly Option[];
  /** Parameters that lose their meaning when this one changes. */
  resets?: string[];
};

export function UrlSelect({ param, label, options, resets = [] }: UrlSelectProps): ReactNode {
  const [values, setValues] = useUrlState([param, ...resets]);
  return (
    <Select
      aria-label={label}
      options={options}
      value={values[param] ?? ""}
      onChange={(event) => setValues({ ...unset(resets), [param]: event.target.value || null })}
    />
  );
}

function unset(params: readonly string[]): Record<string, null> {
  return Object.fromEntries(params.map((param) => [param, null]));
}

export function ClearFilters({ params }: { params: readonly string[] }): ReactNode {
  const [values, setValues] = useUrlState(params);
  if (params.every((param) => values[param] === null)) return null;
  return (
    <Button variant="ghost" size="sm" aria-keyshortcuts="Escape" onClick={() => setValues(unset(params))}>
      <X />
      Clear filters
    </Button>
  );
}
