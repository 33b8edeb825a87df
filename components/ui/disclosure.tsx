import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

type DisclosureProps = { title: ReactNode; open?: boolean; children: ReactNode };

export function Disclosure({ title, open, children }: DisclosureProps): ReactNode {
  return (
    <details open={open} className="group/disclosure rounded-lg border">
      <summary className="flex list-none items-center gap-2 rounded-lg px-3 py-2.5 font-medium">
        <ChevronRight className="text-muted transition-transform group-open/disclosure:rotate-90" />
        {title}
      </summary>
      <div className="flex flex-col gap-4 border-t p-3 sm:p-4">{children}</div>
    </details>
  );
}
