import type { Temporal } from "temporal-polyfill";
import { formatTime } from "@/components/ui/format-time";
import { inZone, type Span } from "@/lib/analytics/range";

/** A range as the address has it. No `from` at all is the default range, so all time is an empty one. */
export type Preset = { label: string; from: string; to: string | null };

export function defaultFrom(today: Temporal.PlainDate): string {
  return today.subtract({ days: 29 }).toString();
}

export function presetsAt(now: Temporal.ZonedDateTime): Preset[] {
  const today = now.toPlainDate();
  const monthStart = today.with({ day: 1 });
  const since = (label: string, from: { toString(): string }, to?: Temporal.PlainDate): Preset => ({
    label,
    from: from.toString(),
    to: to?.toString() ?? null,
  });
  const startOf = (unit: "minute" | "hour"): Temporal.Instant =>
    now.round({ smallestUnit: unit, roundingMode: "floor" }).toInstant();
  return [
    since("Last 30 days", defaultFrom(today)),
    since("Last 7 days", today.subtract({ days: 6 })),
    since("Today", today),
    since("Yesterday", today.subtract({ days: 1 }), today),
    since("Last 24 hours", startOf("hour").subtract({ hours: 23 })),
    since("Last hour", startOf("minute").subtract({ minutes: 59 })),
    since("This month", monthStart),
    since("Last month", monthStart.subtract({ months: 1 }), monthStart),
    since("Last 90 days", today.subtract({ days: 89 })),
    since("Last 12 months", monthStart.subtract({ months: 11 })),
    since("All time", ""),
  ];
}

/** A range in words. People count the last day in, so a range that ends at midnight names the day before. */
export function describeSpan({ fromMs, toMs }: Span, tz: string): string {
  const isMidnight = (timeMs: number): boolean => inZone(timeMs, tz).startOfDay().epochMilliseconds === timeMs;
  const wholeDays = [fromMs, toMs].filter(Number.isFinite).every(isMidnight);
  const say = (timeMs: number): string => formatTime(timeMs, wholeDays ? "date" : "minute", tz);
  const lastMs = wholeDays ? toMs - 1 : toMs;
  if (!Number.isFinite(toMs)) return Number.isFinite(fromMs) ? `Since ${say(fromMs)}` : "All time";
  if (!Number.isFinite(fromMs)) return `Until ${say(lastMs)}`;
  return [...new Set([say(fromMs), say(lastMs)])].join(" – ");
}
