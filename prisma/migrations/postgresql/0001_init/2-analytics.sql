-- An owner's rollups stop being theirs alone when a link changes hands. Ingest starts new ones at the next click.
CREATE FUNCTION "forgetOwnerScopes"() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
  DELETE FROM "RollupScope" WHERE "ownerId" IN (old."ownerId", new."ownerId");
  RETURN NULL;
END $$;
CREATE TRIGGER "Link_changed_hands" AFTER UPDATE OF "ownerId" ON "Link"
  FOR EACH ROW WHEN (new."ownerId" <> old."ownerId") EXECUTE FUNCTION "forgetOwnerScopes"();
