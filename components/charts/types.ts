import type { Series } from "@/components/ui/series";
import type { Interval } from "@/lib/analytics/filters";

/** One bucket: when it starts, and a number under each series' key. */
export type Point = { start: string | number } & Record<string, string | number>;

export type PlotProps = {
  label: string;
  series: Series[];
  points: Point[];
  interval: Interval;
  /** Bars are stacked; lines are not. */
  kind?: "lines" | "bars";
  limit?: { value: number; label: string };
  /** The last bucket is still filling. */
  unfinished?: boolean;
};
