-- Deleted links keep their rows, so an address is unique among live links only. Visits look links up here too.
CREATE UNIQUE INDEX "Link_live_address" ON "Link" ("foldedSlug", "domainId", "slug") WHERE "deletedAt" IS NULL;

-- The states that the table of links filters by. An ordinary link is in the first only.
CREATE INDEX "Link_current" ON "Link" ("id") WHERE "deletedAt" IS NULL AND NOT "archived";
CREATE INDEX "Link_deleted" ON "Link" ("id") WHERE "deletedAt" IS NOT NULL;
CREATE INDEX "Link_disabled" ON "Link" ("id") WHERE "disabled";
CREATE INDEX "Link_archived" ON "Link" ("id") WHERE "archived";
CREATE INDEX "Link_expiring" ON "Link" ("id", "expiresAtMs") WHERE "expiresAtMs" IS NOT NULL;
CREATE INDEX "Link_gated" ON "Link" ("id", "access") WHERE "access" <> 'public';
CREATE INDEX "Link_imported" ON "Link" ("importId", "id") WHERE "importId" IS NOT NULL AND "deletedAt" IS NULL;

-- Substring search. pg_trgm is a trusted extension: a database's owner may add it.
CREATE EXTENSION IF NOT EXISTS pg_trgm;
CREATE INDEX "Link_search" ON "Link" USING gin ("searchText" gin_trgm_ops);
