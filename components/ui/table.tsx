import { clsx } from "clsx";
import type { ReactNode } from "react";

type TableProps = { label: string; className?: string; children: ReactNode };

/** Styles a plain `thead` and `tbody`. Cells of numbers take the class "numeric". */
export function Table({ label, className, children }: TableProps): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll a wide table.
    <div tabIndex={0} className={clsx("relative overflow-auto -outline-offset-2", className)}>
      <table aria-label={label} className="data-table">
        {children}
      </table>
    </div>
  );
}
