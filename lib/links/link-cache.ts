import { LRUCache } from "lru-cache";
import type { Database } from "@/lib/db/database";
import { queryPacked } from "@/lib/db/packed";
import { type Sql, sql } from "@/lib/db/sql";
import { addressKey } from "./addresses";
import { toServedLink } from "./served-link";
import type { ServedLink } from "./types";

/** Room for some 1.3 million ordinary links. Beyond that, the least visited make way and are read again when asked for. */
export const MAX_CACHE_BYTES = 320 * 1024 * 1024;
const ENTRY_BYTES = 140;
const OBJECT_BYTES = 200;

/** Most links have a destination, a title and nothing else. Those are kept as one string, a third of an object's size. */
type Packed = `${number} ${string} ${string}`;
export type Entry = Packed | ServedLink;
export type LinkCache = LRUCache<string, Entry>;
export type Loaded = { id: number; key: string; entry: Entry };

const IS_ORDINARY = sql`NOT "disabled" AND "forwardQuery" AND "access" = 'public'
  AND coalesce("startsAtMs", "expiresAtMs", "maxClicks") IS NULL
  AND coalesce("passwordHash", "agentUrl", "rules", "split") IS NULL`;

export function createLinkCache(maxBytes: number): LinkCache {
  return new LRUCache({
    maxSize: maxBytes,
    sizeCalculation: (entry, key) =>
      ENTRY_BYTES +
      key.length +
      (typeof entry === "string" ? entry.length : OBJECT_BYTES + JSON.stringify(entry).length),
  });
}

/** The live links that meet `condition`, which may end in an order and a limit. */
export async function loadEntries(db: Database, condition: Sql): Promise<Loaded[]> {
  const rows = await queryPacked<[id: number, key: string, entry: Packed | null]>(
    db.read,
    db.provider,
    ["id", "key", "entry"],
    sql`SELECT "id", "domainId" || '/' || "slug" AS "key",
          CASE WHEN ${IS_ORDINARY} THEN "id" || ' ' || "url" || ' ' || "title" END AS "entry"
        FROM "Link" WHERE "deletedAt" IS NULL AND ${condition}`,
  );
  const loaded: Loaded[] = [];
  const ids: number[] = [];
  for (const [id, key, entry] of rows) {
    if (entry === null) ids.push(id);
    else loaded.push({ id, key, entry });
  }
  if (ids.length === 0) return loaded;
  for (const row of await db.read.link.findMany({ where: { id: { in: ids } } })) {
    if (!row.deletedAt) loaded.push({ id: row.id, key: addressKey(row.domainId, row.slug), entry: toServedLink(row) });
  }
  return loaded;
}

export function unpack(entry: Entry, slug: string): ServedLink {
  if (typeof entry !== "string") return entry;
  const urlAt = entry.indexOf(" ") + 1;
  const titleAt = entry.indexOf(" ", urlAt) + 1;
  return {
    id: Number.parseInt(entry, 10),
    slug,
    title: entry.slice(titleAt),
    url: entry.slice(urlAt, titleAt - 1),
    disabled: false,
    startsAtMs: null,
    expiresAtMs: null,
    fallbackUrl: null,
    maxClicks: null,
    clicksSpent: 0,
    passwordHash: null,
    forwardQuery: true,
    access: "public",
    agents: null,
    agentUrl: null,
    rules: null,
    split: null,
  };
}
