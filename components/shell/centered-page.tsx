import type { ReactNode } from "react";
import { Logo } from "./logo";

type CenteredPageProps = { title: string; description?: ReactNode; footer?: ReactNode; children?: ReactNode };

/** The frame of a page outside the signed-in shell. */
export function CenteredPage({ title, description, footer, children }: CenteredPageProps): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh max-w-md flex-col items-center gap-7 px-4 pt-[14vh] pb-10">
      <Logo />
      <div className="w-full rounded-2xl border bg-surface p-6 shadow-card sm:p-8">
        <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
        {description && <div className="wrap-anywhere mt-1.5 text-muted">{description}</div>}
        {children && <div className="mt-6 flex flex-col gap-4">{children}</div>}
      </div>
      {footer && <div className="text-center text-[13px] text-muted">{footer}</div>}
    </main>
  );
}
