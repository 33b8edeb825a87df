import { clsx } from "clsx";
import type { ReactNode } from "react";
import { formatCount } from "@/components/ui/format";
import { PageLink } from "@/components/ui/page-link";
import type { Series } from "@/components/ui/series";

export type BarItem = {
  key: string;
  label: ReactNode;
  value: number;
  /** Shown in place of the plain number. */
  text?: ReactNode;
  href?: string;
  /** Splits the bar. */
  parts?: { series: Series; value: number }[];
};

const ROW = "-mx-2 flex h-9 flex-col justify-center gap-1 rounded-md px-2";

export function BarList({ items, empty }: { items: BarItem[]; empty?: ReactNode }): ReactNode {
  if (items.length === 0)
    return <div className="grid h-full min-h-24 place-items-center text-center text-muted">{empty}</div>;
  const largest = Math.max(1, ...items.map(({ value }) => value));
  return (
    // Rows change places when a filter is added, and the page must not scroll after them.
    <ul className="[overflow-anchor:none]">
      {items.map((item) => {
        const row = <BarRow item={item} share={item.value / largest} />;
        return (
          <li key={item.key}>
            {item.href ? (
              <PageLink href={item.href} className={clsx(ROW, "-outline-offset-2 hover:bg-subtle")}>
                {row}
              </PageLink>
            ) : (
              <div className={ROW}>{row}</div>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function BarRow({ item: { label, value, text, parts }, share }: { item: BarItem; share: number }): ReactNode {
  const split = parts?.filter((part) => part.value > 0);
  return (
    <>
      <span className="flex justify-between gap-4 text-[13px] leading-4.5">
        <span className="truncate">{label}</span>{" "}
        <span className="shrink-0 font-medium tabular-nums">{text ?? formatCount(value)}</span>
      </span>
      <span
        title={split?.map((part) => `${part.series.label}: ${formatCount(part.value)}`).join("\n")}
        className={clsx("flex h-1 min-w-1 gap-px overflow-hidden rounded-full", !split && "bg-muted/50")}
        style={{ width: `${share * 100}%` }}
      >
        {split?.map(({ series, value: amount }) => (
          <span
            key={series.key}
            className={clsx(series.cue === "hatching" && "hatched")}
            style={{ flexGrow: amount, backgroundColor: series.color }}
          />
        ))}
      </span>
    </>
  );
}
