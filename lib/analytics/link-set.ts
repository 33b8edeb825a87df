import { DAY_MS } from "@/lib/clicks/rollups/layout";
import { join, query, type Sql, sql } from "@/lib/db/sql";
import { visibleOwnerId } from "@/lib/operations/actor";
import type { Context } from "@/lib/operations/context";
import type { Filters } from "./filters";

/** The links that the filters and the caller's role leave, of those that were ever visited. */
export type LinkSet = {
  /** What follows `"linkId" IN`. */
  ids: Sql;
  count: number;
  clicks: number;
  /** The UTC midnight before their first click. */
  firstMs: number;
  /** Whose rollups, if there are any, count exactly these links. */
  subject: { linkId: number } | { ownerId: string } | undefined;
};

/** With `seek`, the planner may look each link up in an index. `IS TRUE` leaves it only a test of the rows it has. */
export function isOneOf({ ids }: LinkSet, seek: boolean): Sql {
  return seek ? sql`"linkId" IN ${ids}` : sql`(+"linkId" IN ${ids}) IS TRUE`;
}

function conditionsOf({ link, slug, domain, tag }: Filters): Sql[] {
  const conditions: Sql[] = [];
  if (link !== undefined) conditions.push(sql`"id" = ${link}`);
  if (slug !== undefined) conditions.push(sql`"slug" = ${slug}`);
  if (domain !== undefined) conditions.push(sql`+"domainId" IN (SELECT "id" FROM "Domain" WHERE "host" = ${domain})`);
  if (tag !== undefined) conditions.push(sql`"id" IN (SELECT "linkId" FROM "LinkTag" WHERE "tag" = ${tag})`);
  return conditions;
}

/** Nothing when every link counts. */
export async function findLinkSet({ db, actor }: Context, filters: Filters): Promise<LinkSet | undefined> {
  const ownerId = visibleOwnerId(actor);
  const filtered = conditionsOf(filters);
  const conditions = ownerId === undefined ? filtered : [...filtered, sql`"ownerId" = ${ownerId}`];
  if (conditions.length === 0) return undefined;

  const ids = sql`(SELECT "id" FROM "Link" WHERE ${join(conditions, " AND ")})`;
  const [found] = await query<{ count: number; linkId: number; clicks: number; firstDay: number }>(
    db.read,
    sql`SELECT count(*) AS "count", min("linkId") AS "linkId", min("firstDay") AS "firstDay",
          sum("verified" + "bot" + "human" + "refused") AS "clicks"
        FROM "LinkTotal" WHERE "linkId" IN ${ids}`,
  );
  if (!found?.count) return { ids, count: 0, clicks: 0, firstMs: Number.POSITIVE_INFINITY, subject: undefined };
  const { count, linkId, clicks, firstDay } = found;
  const sized = { count, clicks, firstMs: firstDay * DAY_MS };
  if (ownerId !== undefined && filtered.length === 0) return { ...sized, ids, subject: { ownerId } };
  return count === 1 ? { ...sized, ids: sql`(${linkId})`, subject: { linkId } } : { ...sized, ids, subject: undefined };
}
