"use client";

import { RotateCw, TriangleAlert } from "lucide-react";
import { catchError, type ErrorInfo } from "next/error";
import type { ReactNode } from "react";
import { Button } from "./button";
import { EmptyState } from "./empty-state";

export function Failure({ retry }: { retry: () => void }): ReactNode {
  return (
    <div role="alert">
      <EmptyState
        icon={TriangleAlert}
        title="This could not be loaded"
        actions={
          <Button onClick={() => retry()}>
            <RotateCw />
            Retry
          </Button>
        }
      >
        If it keeps failing, the server’s log has the cause.
      </EmptyState>
    </div>
  );
}

/** Keeps a failure inside the space of the part that failed. */
export const FailureBoundary = catchError(({ height }: { height: number }, { retry }: ErrorInfo) => (
  <div className="grid place-items-center" style={{ minHeight: height }}>
    <Failure retry={retry} />
  </div>
));
