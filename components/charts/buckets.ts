import { formatTime, type TimeStyle } from "@/components/ui/format-time";
import type { Interval } from "@/lib/analytics/filters";
import type { Point } from "./types";

const NAME_STYLES: Record<Interval, TimeStyle> = {
  minute: "dayAndClock",
  hour: "dayAndClock",
  day: "weekday",
  week: "date",
  month: "month",
  year: "month",
};

export function bucketName(start: Point["start"], interval: Interval, timeZone: string): string {
  const time = formatTime(start, NAME_STYLES[interval], timeZone);
  return interval === "week" ? `Week of ${time}` : time;
}

const DAY_MS = 86_400_000;

/** The shortest label that still tells the axis' ticks apart. */
export function tickStyle(points: Point[], interval: Interval): TimeStyle {
  const spanMs = new Date(points.at(-1)?.start ?? 0).getTime() - new Date(points[0]?.start ?? 0).getTime();
  if (interval === "minute" || interval === "hour") return spanMs > DAY_MS ? "dayAndClock" : "clock";
  if (interval === "month" || interval === "year") return "month";
  return spanMs > 366 * DAY_MS ? "date" : "day";
}
