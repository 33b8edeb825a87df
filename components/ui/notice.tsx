import { clsx } from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./badge";

const ICONS = { neutral: Info, accent: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

type NoticeProps = { tone?: Tone; title?: ReactNode; actions?: ReactNode; children?: ReactNode };

export function Notice({ tone = "neutral", title, actions, children }: NoticeProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : "status"}
      className={clsx("flex flex-wrap items-center gap-3 rounded-lg border border-current/15 px-3.5 py-3", TONES[tone])}
    >
      <div className="flex min-w-0 flex-1 basis-64 gap-2.5">
        <Icon className="mt-0.5" />
        <div className="wrap-anywhere min-w-0 space-y-0.5 text-ink">
          {title && <p className="font-medium">{title}</p>}
          {children && <div>{children}</div>}
        </div>
      </div>
      {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
    </div>
  );
}
