"use client";

import { Progress as Base } from "@base-ui/react/progress";
import type { ReactNode } from "react";

/** A `value` of null is work whose end is not known. */
export function Progress({ label, value, max }: { label: string; value: number | null; max?: number }): ReactNode {
  return (
    <Base.Root value={value} max={max} locale="en" className="grid grid-cols-[1fr_auto] gap-2 text-[13px]">
      <Base.Label className="font-medium">{label}</Base.Label>
      <Base.Value className="text-muted tabular-nums" />
      <Base.Track className="col-span-2 h-1.5 overflow-hidden rounded-full bg-subtle">
        <Base.Indicator className="h-full rounded-full bg-verified transition-[width] data-indeterminate:w-1/3 data-indeterminate:animate-sweep" />
      </Base.Track>
    </Base.Root>
  );
}
