import { addCounts } from "@/lib/clicks/rollups/tally";
import type { Context } from "@/lib/operations/context";
import { readCost } from "@/lib/operations/cost";
import { defineOperation } from "@/lib/operations/operation";
import { fittingInterval, seriesBuckets } from "./buckets";
import { countBy, type Tally } from "./count";
import { byAudience, byTier, type Measures, noMeasures } from "./measures";
import { previousRange, rangeOf, type Span, toIso } from "./range";
import { type Stats, statsInputSchema, statsSchema } from "./schemas";
import { type Selection, select } from "./selection";

export const getStats = defineOperation({
  summary: "Count clicks over time",
  description: "Totals and a series of verified agents, bots and humans, with empty buckets included.",
  permission: "clicks:read",
  input: statsInputSchema,
  output: statsSchema,
  cost(filters) {
    const range = closeRange(rangeOf(filters), Date.now());
    return readCost(seriesBuckets(range, filters.interval ?? fittingInterval(range, filters.tz), filters.tz).length);
  },
  async run(context, { compare, ...filters }) {
    const selection = await select(context, filters);
    const range = closeRange(selection.range, selection.extent.fromMs);
    const interval = filters.interval ?? fittingInterval(range, filters.tz);
    const buckets = seriesBuckets(range, interval, filters.tz);
    // An open range counts whatever there is, even from a clock that is ahead.
    const spans = buckets.map(({ fromMs, toMs }) => ({
      fromMs,
      toMs: toMs === range.toMs ? selection.range.toMs : toMs,
    }));
    const tally = await countBy(context, { selection, spans }, ["slot"]);
    return {
      ...summarise(range, tally),
      interval,
      series: buckets.map(({ startMs }, slot) => pointOf(startMs, tally.groups.get(slot)?.measures ?? noMeasures())),
      previous: compare && filters.from ? await countPrevious(context, selection, range) : null,
    };
  },
});

/** An open range runs from the day of the first click until now, and is never empty. */
function closeRange({ fromMs, toMs }: Span, firstClickMs: number): Span {
  const endMs = Number.isFinite(toMs) ? toMs : Math.max(Date.now(), fromMs) + 1;
  return { fromMs: Number.isFinite(fromMs) ? fromMs : Math.min(firstClickMs, endMs - 1), toMs: endMs };
}

async function countPrevious(context: Context, selection: Selection, range: Span): Promise<Stats["previous"]> {
  const previous = previousRange(range, selection.filters.tz, Date.now());
  return summarise(previous, await countBy(context, { selection, spans: [previous] }, []));
}

function summarise({ fromMs, toMs }: Span, { groups, retention }: Tally): NonNullable<Stats["previous"]> {
  const sums = noMeasures();
  for (const { measures } of groups.values()) addCounts(sums, measures);
  return {
    from: toIso(fromMs),
    to: toIso(toMs),
    totals: byAudience(sums),
    tiers: byTier(sums),
    refused: sums[4],
    retention,
  };
}

function pointOf(startMs: number, measures: Measures): Stats["series"][number] {
  return { start: toIso(startMs), ...byAudience(measures), tiers: byTier(measures), refused: measures[4] };
}
