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

-- Substring search. The two spaces make every letter and every pair the start of some trigram.
CREATE VIRTUAL TABLE "LinkSearch" USING fts5(
  text, content='', contentless_delete=1, detail=none, tokenize='trigram case_sensitive 1'
);
CREATE VIRTUAL TABLE "LinkSearchTerm" USING fts5vocab("LinkSearch", instance);

CREATE TRIGGER "Link_search_insert" AFTER INSERT ON "Link" BEGIN
  INSERT INTO "LinkSearch" (rowid, text) VALUES (new."id", new."searchText" || '  ');
END;
CREATE TRIGGER "Link_search_update" AFTER UPDATE OF "searchText" ON "Link" WHEN new."searchText" <> old."searchText" BEGIN
  UPDATE "LinkSearch" SET text = new."searchText" || '  ' WHERE rowid = new."id";
END;
CREATE TRIGGER "Link_search_delete" AFTER DELETE ON "Link" BEGIN
  DELETE FROM "LinkSearch" WHERE rowid = old."id";
END;
