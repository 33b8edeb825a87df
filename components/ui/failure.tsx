"use client";

import { RotateCw, TriangleAlert } from "lucide-react";
import { catchError, type ErrorInfo } from "next/error";
import { type ReactNode, useEffect, useState } from "react";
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

type PartProps = { height: number; renderId: string };

function FailedPart({ height, renderId, retry, reset }: PartProps & ErrorInfo): ReactNode {
  const [failedRenderId] = useState(renderId);
  // Next.js forgets a failure only on another path, but a changed filter or another part's retry brings a new answer too.
  useEffect(() => {
    if (renderId !== failedRenderId) reset();
  }, [renderId, failedRenderId, reset]);
  return (
    <div className="grid place-items-center" style={{ minHeight: height }}>
      <Failure retry={retry} />
    </div>
  );
}

/** Keeps a failure inside the space of the part that failed, until the server renders that part again. */
export const FailureBoundary = catchError((props: PartProps, info: ErrorInfo) => <FailedPart {...props} {...info} />);
