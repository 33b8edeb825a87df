"use client";

import { Switch as Base } from "@base-ui/react/switch";
import { type ComponentProps, type ReactNode, useId } from "react";

export function Switch({ label, ...props }: ComponentProps<typeof Base.Root> & { label: ReactNode }): ReactNode {
  const labelId = useId();
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the switch renders the input.
    <label className="flex w-fit cursor-pointer items-start gap-2.5">
      <Base.Root
        aria-labelledby={labelId}
        className="flex h-5 w-8.5 shrink-0 rounded-full bg-muted/60 p-0.5 transition-colors data-checked:bg-verified data-disabled:opacity-50"
        {...props}
      >
        <Base.Thumb className="size-4 rounded-full bg-white shadow-card transition-transform data-checked:translate-x-3.5" />
      </Base.Root>
      <span id={labelId}>{label}</span>
    </label>
  );
}
