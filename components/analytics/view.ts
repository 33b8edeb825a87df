import { DIMENSIONS, type Dimension, type Filters, filtersSchema } from "@/lib/analytics/filters";
import { inZone, rangeOf, type Span } from "@/lib/analytics/range";
import type { Context } from "@/lib/operations/context";
import { parseInput } from "@/lib/operations/operation";
import type { Params } from "./params";
import { defaultFrom } from "./ranges";

export type SearchParams = Record<string, string | string[] | undefined>;

/** What an address asks to see. */
export type View = {
  /** The address's own query, from which the page's links are made. */
  params: Params;
  /** The filters with the page's defaults filled in: what every query and export on the page is given. */
  filters: Filters;
  span: Span;
  nowMs: number;
  /** Set on a link's own page. */
  linkId: number | undefined;
};

export type ViewProps = { context: Context; view: View };

type Defaults = { timeZone: string; nowMs: number; linkId?: number };

/** Throws an error that names the parameter, where one cannot be read. */
export function readView(searchParams: SearchParams, { timeZone, nowMs, linkId }: Defaults): View {
  const params: Params = {};
  for (const [name, value] of Object.entries(searchParams)) {
    // Of a repeated parameter the last counts, and the page's pills show it.
    if (value !== undefined) params[name] = [value].flat().at(-1) ?? "";
  }

  const given = Object.fromEntries(Object.entries(params).filter(([name]) => Object.hasOwn(filtersSchema.shape, name)));
  const filters = parseInput(filtersSchema, {
    tz: timeZone,
    ...given,
    from: given.from || undefined,
    link: linkId ?? given.link,
  });
  if (given.from === undefined && given.to === undefined) {
    filters.from = defaultFrom(inZone(nowMs, filters.tz).toPlainDate());
  }
  return { params, filters, span: rangeOf(filters), nowMs, linkId };
}

export function queryOf(filters: Filters): Params {
  const set = Object.entries(filters).filter(([, value]) => value !== undefined);
  return Object.fromEntries(set.map(([name, value]) => [name, String(value)]));
}

export type FilterName = Dimension | "refused";

/** The filters that someone has added, as against the page's own. */
export function addedFilters({ filters, linkId }: View): FilterName[] {
  const names: FilterName[] = [...DIMENSIONS, "refused"];
  return names.filter((name) => filters[name] !== undefined && !(name === "link" && linkId !== undefined));
}
