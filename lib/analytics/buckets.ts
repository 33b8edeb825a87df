import type { Temporal } from "temporal-polyfill";
import { invalidField } from "@/lib/base/errors";
import { INTERVALS, type Interval, MAX_BUCKETS } from "./filters";
import { inZone, type Span } from "./range";

/** The part of a calendar bucket that lies inside the range, and where the whole bucket starts. */
export type Bucket = Span & { startMs: number };

/** The lengths that hold for as long as the zone's offset does. */
const STEADY_MS: Partial<Record<Interval, number>> = {
  minute: 60_000,
  hour: 3_600_000,
  day: 86_400_000,
  week: 604_800_000,
};

/** When no interval is given: the finest that a chart can show bucket by bucket. */
const COMFORTABLE_BUCKETS = 125;

function startOf(time: Temporal.ZonedDateTime, interval: Interval): Temporal.ZonedDateTime {
  if (interval === "minute" || interval === "hour") {
    const { minute, second, millisecond } = time;
    return time.subtract({ minutes: interval === "hour" ? minute : 0, seconds: second, milliseconds: millisecond });
  }
  const daysIn = { day: 1, week: time.dayOfWeek, month: time.day, year: time.dayOfYear }[interval] - 1;
  return time.toPlainDate().subtract({ days: daysIn }).toZonedDateTime(time.timeZoneId);
}

function nextStart(start: Temporal.ZonedDateTime, interval: Interval): Temporal.ZonedDateTime {
  if (interval === "minute") return start.add({ minutes: 1 });
  if (interval === "hour") {
    // Where clocks change at a quarter to, or by half an hour, that ends one bucket and starts a short one.
    const onTheHour = start.add({ minutes: 60 - start.minute });
    const change = start.getTimeZoneTransition("next");
    return change && change.epochMilliseconds < onTheHour.epochMilliseconds ? change : onTheHour;
  }
  return start
    .toPlainDate()
    .add({ [`${interval}s`]: 1 })
    .toZonedDateTime(start.timeZoneId);
}

/** Calendar arithmetic costs 40 µs a step, so it is used only around the zone's changes of offset. */
function* bucketStarts(fromMs: number, interval: Interval, tz: string): Generator<number, never> {
  const steadyMs = STEADY_MS[interval] ?? Number.POSITIVE_INFINITY;
  let start = startOf(inZone(fromMs, tz), interval);
  for (;;) {
    let startMs = start.epochMilliseconds;
    yield startMs;
    // A bucket that starts at a change may not start on the hour, so it too takes the slow way.
    const justBefore = inZone(startMs - 1, tz);
    const changeMs = justBefore.getTimeZoneTransition("next")?.epochMilliseconds ?? Number.POSITIVE_INFINITY;
    while (startMs + steadyMs < changeMs) {
      startMs += steadyMs;
      yield startMs;
    }
    start = nextStart(inZone(startMs, tz), interval);
  }
}

/** The buckets of a finite range in a time zone. Weeks start on Monday. */
export function* bucketsOf({ fromMs, toMs }: Span, interval: Interval, tz: string): Generator<Bucket> {
  if (fromMs >= toMs) return;
  const starts = bucketStarts(fromMs, interval, tz);
  for (let startMs = starts.next().value; startMs < toMs; ) {
    const endMs = starts.next().value;
    if (endMs > fromMs) yield { startMs, fromMs: Math.max(startMs, fromMs), toMs: Math.min(endMs, toMs) };
    startMs = endMs;
  }
}

function bucketsWithin(limit: number, range: Span, interval: Interval, tz: string): Bucket[] | undefined {
  const buckets: Bucket[] = [];
  for (const bucket of bucketsOf(range, interval, tz)) if (buckets.push(bucket) > limit) return undefined;
  return buckets;
}

export function fittingInterval(range: Span, tz: string, limit: number = COMFORTABLE_BUCKETS): Interval {
  return INTERVALS.find((interval) => bucketsWithin(limit, range, interval, tz)) ?? "year";
}

export function seriesBuckets(range: Span, interval: Interval, tz: string): Bucket[] {
  const buckets = bucketsWithin(MAX_BUCKETS, range, interval, tz);
  if (buckets) return buckets;
  const fitting = fittingInterval(range, tz, MAX_BUCKETS);
  throw invalidField(
    "interval",
    `A series has at most ${MAX_BUCKETS} buckets. Use interval=${fitting} or a shorter range.`,
  );
}
