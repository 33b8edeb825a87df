-- An owner's rollups stop being theirs alone when a link changes hands. Ingest starts new ones at the next click.
CREATE TRIGGER "Link_changed_hands" AFTER UPDATE OF "ownerId" ON "Link" WHEN new."ownerId" <> old."ownerId" BEGIN
  DELETE FROM "RollupScope" WHERE "ownerId" IN (old."ownerId", new."ownerId");
END;
