import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Loading } from "@/components/ui/loading";
import { isAppError } from "@/lib/base/errors";

type QueryProps<Data> = { answer: Promise<Data>; height: number; children: (data: Data) => ReactNode };

/** Streams an answer into its reserved space. A failure shows as a failure, never as a zero. */
export function Query<Data>(props: QueryProps<Data>): ReactNode {
  return (
    <Loading height={props.height}>
      <Answered {...props} />
    </Loading>
  );
}

async function Answered<Data>({ answer, height, children }: QueryProps<Data>): Promise<ReactNode> {
  try {
    return children(await answer);
  } catch (error) {
    return <Unanswerable error={error} height={height} />;
  }
}

/** Says what to change, where asking again would not help. Any other error goes on to the nearest retry. */
export function Unanswerable({ error, height }: { error: unknown; height?: number }): ReactNode {
  if (!isAppError(error) || !["invalid-input", "timeout"].includes(error.code)) throw error;
  return (
    <div role="alert" className="wrap-anywhere grid place-items-center" style={{ minHeight: height }}>
      <EmptyState
        icon={CircleAlert}
        title="This cannot be shown"
        actions={<ButtonLink href="?">Start over</ButtonLink>}
      >
        {error.message}
      </EmptyState>
    </div>
  );
}
