import { batches } from "@/lib/base/batches";
import { AppError } from "@/lib/base/errors";
import { announceChange } from "@/lib/db/changes";
import type { Provider, Reader, Transaction } from "@/lib/db/database";
import { execute, jsonRows, query, type Sql, sql } from "@/lib/db/sql";
import type { Actor } from "@/lib/operations/actor";
import { foldCase } from "./slug";

export type Address = { domainId: number; slug: string };

export const addressKey = (domainId: number, slug: string): string => `${domainId}/${slug}`;
export const slugOfKey = (key: string): string => key.slice(key.indexOf("/") + 1);

const ADDRESSES_PER_CHANGE = 1000;

/** Has every node read these addresses again. Slugs hold no line breaks, so one change can carry many. */
export async function announceLinks(tx: Transaction, addresses: Address[]): Promise<void> {
  const keys = addresses.map(({ domainId, slug }) => addressKey(domainId, slug));
  for (const batch of batches(keys, ADDRESSES_PER_CHANGE)) await announceChange(tx, "link", batch.join("\n"));
}

/** A condition on "foldedSlug": these slugs in any letter case, on any domain. */
export function hasSlugLike(provider: Provider, slugs: string[]): Sql {
  const rows = slugs.map((slug) => [foldCase(slug)]);
  return sql`"foldedSlug" IN (SELECT "folded" FROM ${jsonRows(provider, { folded: "text" }, rows)})`;
}

export type Occupancy = {
  /** The destination of the live link at this address. */
  urlAt(address: Address): string | undefined;
  /** Why the actor cannot put a link at this address, if so. */
  problemAt(address: Address): string | undefined;
};

export async function readOccupancy(
  client: Reader,
  provider: Provider,
  actor: Actor,
  slugs: string[],
): Promise<Occupancy> {
  const wanted = hasSlugLike(provider, slugs);
  const live = await query<Address & { url: string }>(
    client,
    sql`SELECT "domainId", "slug", "url" FROM "Link" WHERE ${wanted} AND "deletedAt" IS NULL`,
  );
  const retired =
    actor.role === "admin"
      ? []
      : await query<Address>(
          client,
          sql`SELECT "domainId", "foldedSlug" AS "slug" FROM "RetiredSlug" WHERE ${wanted} AND "ownerId" <> ${actor.id}`,
        );
  const urls = new Map(live.map(({ domainId, slug, url }) => [addressKey(domainId, slug), url]));
  const withheld = new Set(retired.map(({ domainId, slug }) => addressKey(domainId, slug)));
  return {
    urlAt: ({ domainId, slug }) => urls.get(addressKey(domainId, slug)),
    problemAt({ domainId, slug }) {
      if (urls.has(addressKey(domainId, slug))) return `“${slug}” is taken by another link.`;
      if (!withheld.has(addressKey(domainId, foldCase(slug)))) return undefined;
      return `“${slug}” was someone else’s link and may still be in use. Only they or an admin can reuse it.`;
    },
  };
}

export async function requireFreeAddress(
  tx: Transaction,
  provider: Provider,
  actor: Actor,
  address: Address,
): Promise<void> {
  const message = (await readOccupancy(tx, provider, actor, [address.slug])).problemAt(address);
  if (message) throw new AppError("conflict", message, { fields: [{ field: "slug", message }] });
}

/** Keeps the present addresses of the links that meet `condition` for their owners. */
export async function retireAddresses(tx: Transaction, condition: Sql): Promise<void> {
  await execute(
    tx,
    sql`INSERT INTO "RetiredSlug" ("foldedSlug", "domainId", "ownerId")
        SELECT "foldedSlug", "domainId", min("ownerId") FROM "Link" WHERE ${condition} GROUP BY 1, 2
        ON CONFLICT ("foldedSlug", "domainId") DO UPDATE SET "ownerId" = excluded."ownerId"`,
  );
}
