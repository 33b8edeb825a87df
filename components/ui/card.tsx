import { clsx } from "clsx";
import { type ReactNode, useId } from "react";

type CardProps = {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  footer?: ReactNode;
  /** No padding around the content, for a table. */
  flush?: boolean;
  className?: string;
  children?: ReactNode;
};

export function Card({ title, description, actions, footer, flush, className, children }: CardProps): ReactNode {
  const titleId = useId();
  const hasHeader = Boolean(title || actions);
  return (
    <section
      aria-labelledby={title ? titleId : undefined}
      className={clsx("flex min-w-0 flex-col overflow-clip rounded-xl border bg-surface shadow-card", className)}
    >
      {hasHeader && (
        <div className={clsx("flex flex-wrap items-center gap-x-4 gap-y-2 px-4 pt-4 sm:px-5", flush && "pb-3")}>
          {title && (
            <div className={clsx("min-w-0 grow", description && "basis-64")}>
              <h2 id={titleId} className="wrap-anywhere font-semibold text-[15px] tracking-tight">
                {title}
              </h2>
              {description && <div className="mt-0.5 max-w-3xl text-[13px] text-muted">{description}</div>}
            </div>
          )}
          {actions && <div className="flex min-w-0 flex-wrap items-center gap-2 only:flex-1">{actions}</div>}
        </div>
      )}
      <div className={clsx("flex-1", !flush && "p-4 sm:px-5")}>{children}</div>
      {footer && <div className="border-t bg-canvas/60 px-4 py-3 text-[13px] text-muted sm:px-5">{footer}</div>}
    </section>
  );
}
