import type { ReactNode } from "react";

/** A line across the top of every page, for what concerns the whole instance. */
export function Banner({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <p
      role="status"
      className="wrap-anywhere border-warning/20 border-b bg-warning-soft px-4 py-2 text-[13px] sm:text-center"
    >
      <strong className="mr-1 font-semibold text-warning">{title}</strong> {children}
    </p>
  );
}
