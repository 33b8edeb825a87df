import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

type EmptyStateProps = { icon?: LucideIcon; title: string; actions?: ReactNode; children?: ReactNode };

export function EmptyState({ icon: Icon, title, actions, children }: EmptyStateProps): ReactNode {
  return (
    <div className="mx-auto flex max-w-lg flex-col items-center px-4 py-10 text-center">
      {Icon && (
        <span className="mb-4 grid size-11 place-items-center rounded-xl border bg-canvas text-muted shadow-card">
          <Icon className="size-5" />
        </span>
      )}
      <p className="font-medium text-[15px]">{title}</p>
      {children && <div className="mt-1 max-w-full text-pretty text-muted">{children}</div>}
      {actions && <div className="mt-5 flex max-w-full flex-wrap justify-center gap-2">{actions}</div>}
    </div>
  );
}
