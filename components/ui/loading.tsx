import { type ReactNode, Suspense } from "react";
import { FailureBoundary } from "./failure";

export function Skeleton({ height }: { height: number }): ReactNode {
  return <div aria-busy className="rounded-xl bg-subtle/70 motion-safe:animate-pulse" style={{ height }} />;
}

/** Streams a slow part of a page into space reserved for it, and offers a retry if that part alone fails. */
export function Loading({ height, children }: { height: number; children: ReactNode }): ReactNode {
  return (
    <FailureBoundary height={height} renderId={crypto.randomUUID()}>
      <Suspense fallback={<Skeleton height={height} />}>{children}</Suspense>
    </FailureBoundary>
  );
}
