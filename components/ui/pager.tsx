"use client";

import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "./button";
import { useUrlState } from "./url-state";

export type Cursor = string | number | null | undefined;

/** Pages a list by `?after=`. A cursor only leads forward, so the way back is remembered here. */
export function Pager({ next }: { next: Cursor }): ReactNode {
  const [{ after }, setValues] = useUrlState(["after"]);
  const [cameFrom] = useState(() => new Map<string, string | null>());
  const nextPage = next === null || next === undefined ? null : String(next);
  if (after === null && nextPage === null) return null;

  function goForward(): void {
    if (nextPage === null || nextPage === after) return;
    cameFrom.set(nextPage, after);
    setValues({ after: nextPage });
  }

  return (
    <div className="flex justify-end gap-2 border-t px-4 py-3 sm:px-5">
      <Button
        size="sm"
        disabled={after === null}
        onClick={() => setValues({ after: cameFrom.get(after ?? "") ?? null })}
      >
        <ChevronLeft />
        {after === null || cameFrom.has(after) ? "Previous" : "First page"}
      </Button>
      <Button size="sm" disabled={nextPage === null} onClick={goForward}>
        Next
        <ChevronRight />
      </Button>
    </div>
  );
}
