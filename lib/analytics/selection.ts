import { keptFrom } from "@/lib/clicks/retention";
import {
  ALL_LINKS,
  DAY_MS,
  FIRST_REFUSED_STATUS,
  LEVEL,
  SENDERS,
  type Sender,
  TOTAL,
} from "@/lib/clicks/rollups/layout";
import type { Database } from "@/lib/db/database";
import { identifier, query, type Sql, sql } from "@/lib/db/sql";
import type { Context } from "@/lib/operations/context";
import { DIMENSIONS, type Dimension, type Filters } from "./filters";
import { findLinkSet, isOneOf, type LinkSet } from "./link-set";
import { rangeOf, type Span } from "./range";

const LINK_DIMENSIONS = ["link", "slug", "domain", "tag"] as const;
export type LinkDimension = (typeof LINK_DIMENSIONS)[number];
/** A dimension that is a column of Click under the same name, and has no counters of its own. */
export type TextColumn = Exclude<Dimension, LinkDimension | "tier" | "audience">;
export type Column = TextColumn | "linkId";

export function isLinkDimension(dimension: Dimension): dimension is LinkDimension {
  return LINK_DIMENSIONS.some((each) => each === dimension);
}

export function isTextColumn(dimension: Dimension): dimension is TextColumn {
  return !isLinkDimension(dimension) && dimension !== "tier" && dimension !== "audience";
}

/** Filters as they apply to one caller and the data now stored. Charts, lists and exports all start from one. */
export type Selection = {
  filters: Filters;
  range: Span;
  links: LinkSet | undefined;
  /** The text columns that a filter fixes. */
  fixed: TextColumn[];
  senders: Sender[];
  /** The rollups that count exactly the selected links, and from when. */
  scope: { id: number; sinceMs: number } | undefined;
  /** No selected click lies outside. It starts at infinity when there is none. */
  extent: Span;
  keptFromMs: number;
  lastId: number;
};

/** Clicks may be stored while a query runs, by a node whose clock is ahead. */
const CLOCK_MARGIN_MS = 60_000;

export async function select(context: Context, filters: Filters): Promise<Selection> {
  const { db } = context;
  const range = rangeOf(filters);
  // The last id comes first, so that the links found include every link with a click up to it.
  const { firstMs, lastMs, lastId } = await findBounds(db);
  const links = await findLinkSet(context, filters);
  const { tier, audience } = filters;
  return {
    filters,
    range,
    links,
    fixed: DIMENSIONS.filter(isTextColumn).filter((column) => filters[column] !== undefined),
    senders: SENDERS.filter(
      (each) => (tier ?? each.tier) === each.tier && (audience ?? each.audience) === each.audience,
    ),
    scope: await findScope(db, links),
    extent: { fromMs: links?.firstMs ?? firstMs, toMs: Math.max(lastMs, Date.now()) + CLOCK_MARGIN_MS },
    keptFromMs: await keptFrom(db.read),
    lastId,
  };
}

async function findBounds(db: Database): Promise<{ firstMs: number; lastMs: number; lastId: number }> {
  const [bounds] = await query<{ firstDay: number | null; lastMs: number | null; lastId: number | null }>(
    db.read,
    sql`SELECT (SELECT min("bucket") FROM "Rollup" WHERE "facet" = ${TOTAL.id} AND "level" = ${LEVEL.day}) AS "firstDay",
          (SELECT max("timeMs") FROM "Click") AS "lastMs", (SELECT max("id") FROM "Click") AS "lastId"`,
  );
  const firstMs = (bounds?.firstDay ?? Number.POSITIVE_INFINITY) * DAY_MS;
  return { firstMs, lastMs: bounds?.lastMs ?? 0, lastId: bounds?.lastId ?? 0 };
}

async function findScope(db: Database, links: LinkSet | undefined): Promise<Selection["scope"]> {
  if (!links) return { id: ALL_LINKS, sinceMs: 0 };
  const scope = links.subject && (await db.read.rollupScope.findUnique({ where: links.subject }));
  return scope ? { id: scope.id, sinceMs: Number(scope.sinceMs) } : undefined;
}

export function fixedConditions({ fixed, filters }: Selection): Sql[] {
  return fixed.map((column) => sql`${identifier(column)} = ${filters[column]}`);
}

export const IS_REFUSED = sql`"status" >= ${FIRST_REFUSED_STATUS}`;

/** Whether the links' own index finds their rows sooner than a scan by time, whose rows lie side by side. */
export function readsByLink({ links, lastId }: Selection): boolean {
  return links !== undefined && (links.count === 1 || links.clicks < lastId / 4);
}

/** What a row of Click must meet, apart from its time. */
export function rowConditions(selection: Selection, byLink: boolean = readsByLink(selection)): Sql[] {
  const { links, filters } = selection;
  const conditions = fixedConditions(selection);
  if (links) conditions.push(isOneOf(links, byLink));
  if (filters.tier) conditions.push(sql`"tier" = ${filters.tier}`);
  if (filters.audience) conditions.push(sql`"audience" = ${filters.audience}`);
  if (filters.refused !== undefined) conditions.push(filters.refused ? IS_REFUSED : sql`NOT ${IS_REFUSED}`);
  return conditions;
}
