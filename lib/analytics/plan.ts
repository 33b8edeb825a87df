import {
  ALL_LINKS,
  BY_LINK,
  ceilTo,
  FACETS,
  type Facet,
  floorTo,
  LEVEL,
  QUARTER_MS,
} from "@/lib/clicks/rollups/layout";
import { type Span, toIso } from "./range";
import type { RetentionNotice } from "./schemas";
import type { Column, Selection } from "./selection";

/** `slot` is the position, among the spans asked for, of the one that a piece belongs to. */
export type RowSpan = Span & { slot: number };
export type RollupRead = { facet: Facet; scope: number; buckets: [slot: number, level: number, bucket: number][] };

/** Where to count: whole buckets in rollups, and what is left in rows. No click is in two of the pieces. */
export type Plan = { rollups: RollupRead[]; rows: RowSpan[]; retention: RetentionNotice };

/** One level of rollups that can answer the question, from some time on. */
type Grid = { read: RollupRead; level: number; sinceMs: number };

const LONGEST_BUCKET_MS = LEVEL.sixtyFourDays * QUARTER_MS;

export function planCount(selection: Selection, spans: readonly Span[], columns: readonly Column[]): Plan {
  const grids = gridsFor(selection, [...selection.fixed, ...columns]);
  const { extent, keptFromMs } = selection;
  const rows: RowSpan[] = [];
  let effect: "rounded" | "missing" | undefined;

  for (const [slot, asked] of spans.entries()) {
    if (asked.toMs <= extent.fromMs || asked.fromMs >= extent.toMs || asked.fromMs >= asked.toMs) continue;
    const exact = widen(asked, extent);
    const span = { fromMs: snap(exact.fromMs, grids, selection), toMs: snap(exact.toMs, grids, selection) };
    if (span.fromMs !== exact.fromMs || span.toMs !== exact.toMs) effect ??= "rounded";
    for (const rest of takeBuckets(span, slot, grids)) {
      const fromMs = Math.max(rest.fromMs, extent.fromMs);
      if (fromMs < Math.min(rest.toMs, keptFromMs)) effect = "missing";
      const kept = { slot, fromMs: Math.max(fromMs, keptFromMs), toMs: rest.toMs };
      if (kept.fromMs < kept.toMs) rows.push(kept);
    }
  }
  const rollups = [...new Set(grids.map((grid) => grid.read))];
  return { rollups, rows, retention: effect ? { keptFrom: toIso(keptFromMs), effect } : null };
}

/** The selected links' own rollups first, then the rollups by link; each from its longest buckets down. */
function gridsFor({ scope, links }: Selection, needed: readonly Column[]): Grid[] {
  const covers = (facet: Facet): boolean => needed.every((column) => facet.columns.some((each) => each === column));
  const facet = FACETS.find(covers);
  const own = facet && scope ? gridsOf(facet, scope.id, scope.sinceMs) : [];
  return links && covers(BY_LINK) ? [...own, ...gridsOf(BY_LINK, ALL_LINKS, 0)] : own;
}

function gridsOf(facet: Facet, scope: number, sinceMs: number): Grid[] {
  const read: RollupRead = { facet, scope, buckets: [] };
  const levels = scope === ALL_LINKS ? facet.levels : facet.scopedLevels;
  return levels.toReversed().map((level) => ({ read, level, sinceMs }));
}

/** An end beyond which there are no clicks can move to where the longest buckets end, which leaves nothing ragged. */
function widen({ fromMs, toMs }: Span, extent: Span): Span {
  return {
    fromMs: fromMs <= extent.fromMs ? floorTo(extent.fromMs, LONGEST_BUCKET_MS) : fromMs,
    toMs: toMs >= extent.toMs ? ceilTo(extent.toMs, LONGEST_BUCKET_MS) : toMs,
  };
}

/** Where rows were dropped, an edge can only lie between two buckets. Neighbouring spans move alike. */
function snap(edgeMs: number, grids: readonly Grid[], { keptFromMs }: Selection): number {
  if (edgeMs >= keptFromMs) return edgeMs;
  const levels = grids.filter((grid) => grid.sinceMs <= edgeMs).map((grid) => grid.level);
  if (levels.length === 0) return edgeMs;
  const stepMs = Math.min(...levels) * QUARTER_MS;
  return floorTo(edgeMs + stepMs / 2, stepMs);
}

/** Adds the buckets that lie wholly inside the span to their reads, and returns what no grid covers, in order. */
function takeBuckets(span: Span, slot: number, [grid, ...finer]: readonly Grid[]): Span[] {
  if (span.fromMs >= span.toMs) return [];
  if (!grid) return [span];
  const stepMs = grid.level * QUARTER_MS;
  const fromMs = ceilTo(Math.max(span.fromMs, grid.sinceMs), stepMs);
  const toMs = floorTo(span.toMs, stepMs);
  if (fromMs >= toMs) return takeBuckets(span, slot, finer);
  for (let ms = fromMs; ms < toMs; ms += stepMs) grid.read.buckets.push([slot, grid.level, ms / stepMs]);
  return [
    ...takeBuckets({ fromMs: span.fromMs, toMs: fromMs }, slot, finer),
    ...takeBuckets({ fromMs: toMs, toMs: span.toMs }, slot, finer),
  ];
}
