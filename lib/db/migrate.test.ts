import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { createTestSettings, temporaryFolder } from "@/lib/testing/context";
import { migrate } from "./migrate";
import { openSession } from "./session";
import { Sqlite } from "./sqlite-library";

const FIRST = `CREATE TABLE "Note" ("text" TEXT); INSERT INTO "Note" VALUES ('one; two')`;

function migrations(...scripts) {
  const root = temporaryFolder();
  for (const provider of ["sqlite", "postgresql"]) {
    for (const [index, script] of scripts.entries()) {
      const folder = path.join(root, provider, `000${index + 1}_step`);
      fs.mkdirSync(folder, { recursive: true });
      fs.writeFileSync(path.join(folder, "1-tables.sql"), script);
    }
  }
  return root;
}

async function notes(settings) {
  const session = await openSession(settings);
  return session.column('SELECT "text" FROM "Note"').finally(session.close);
}

test("each migration is applied once", async () => {
  const settings = await createTestSettings();
  await migrate(settings, migrations(FIRST));
  const both = migrations(FIRST, `INSERT INTO "Note" VALUES ('three')`);
  await migrate(settings, both);
  await migrate(settings, both);
  expect(await notes(settings)).toEqual(["one; two", "three"]);
});

test("a failed migration leaves the data as it was", async () => {
  const settings = await createTestSettings();
  await migrate(settings, migrations(FIRST));
  const broken = migrations(FIRST, 'DELETE FROM "Note"', 'DROP TABLE "Note"; SELECT nonsense');
  await expect(migrate(settings, broken)).rejects.toThrow("Migration 0003_step failed, and nothing was changed");
  await migrate(settings, migrations(FIRST));
  expect(await notes(settings)).toEqual(["one; two"]);
});

test("data from a newer version is refused, and left alone", async () => {
  const settings = await createTestSettings();
  await migrate(settings, migrations(FIRST, "SELECT 1"));
  await expect(migrate(settings, migrations(FIRST))).rejects.toThrow("newer Signpost (migration 0002_step)");
  expect(await notes(settings)).toEqual(["one; two"]);
});

test("SQLite is copied before a migration", async () => {
  const settings = await createTestSettings({ DATABASE_URL: "" });
  await migrate(settings, migrations(FIRST));
  await migrate(settings, migrations(FIRST, 'DELETE FROM "Note"'));
  const copy = new Sqlite(path.join(settings.dataDir, "backups/before-0002_step.db"));
  expect(copy.prepare('SELECT * FROM "Note"').all()).toEqual([{ text: "one; two" }]);
  copy.close();
});
