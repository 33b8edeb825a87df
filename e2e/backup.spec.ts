import fs from "node:fs";
import path from "node:path";
import { dumpDatabase } from "@/lib/testing/dump";
import { Instance } from "@/lib/testing/instance";
import { startLoad } from "@/lib/testing/load";
import { createDatabase, lacks, startPostgresql } from "@/lib/testing/servers";
import { expect, test } from "./support/fixtures";

test.use({ seed: { links: 30, clicks: 12_000, days: 20 } });

const dump = (app) => dumpDatabase({ dataDir: app.dataDir, databaseUrl: app.env.DATABASE_URL });
const secretOf = (app) => fs.readFileSync(path.join(app.dataDir, "secret"), "utf8");
const backupOf = (app, name = "backup.db") => path.join(app.dataDir, name);

const spare = [];
test.afterEach(() => Promise.all(spare.splice(0).map((each) => each.dispose())));

async function another(app, settings = {}) {
  const other = await Instance.prepare({ PUBLIC_URL: app.url, ...settings });
  spare.push(other);
  return Object.assign(other, { key: app.key });
}

async function fillEveryTable(app) {
  const agent = await app.recognise();
  const rules = [{ url: "https://example.com/de", languages: ["de"] }];
  const link = await app.createLink({ slug: "메뉴", title: `"quotes", \\ {braces} and NULL`, tags: ["a", "b"], rules });
  await app.api("PATCH", "/policies/claimed", { action: "block", budget: null });
  await app.settle();
  await app.visit(link.path, agent.sign(link.shortUrl));
  await app.visit(link.path, agent.sign(link.shortUrl, { agent: "https://stranger.example" }));
  await expect.poll(() => app.counted(`slug=${encodeURI(link.slug)}`)).toBe(1);
  return link;
}

test("a backup made under load restores to an instance whose charts equal its rows", async ({ app }) => {
  const link = await app.createLink();
  const load = startLoad(app, link.path);
  await expect.poll(() => app.counted(`slug=${link.slug}`)).toBeGreaterThan(100);
  await app.cli("backup", backupOf(app));
  await load.stop();
  expect([Object.keys(load.statuses), load.broken]).toEqual([["302"], 0]);

  const restored = await another(app);
  await restored.cli("restore", backupOf(app));
  await restored.start();
  const rows = (await restored.api("GET", `/clicks.csv?slug=${link.slug}`)).trimEnd().split("\n").length - 1;
  expect(rows).toBeGreaterThan(100);
  expect(await restored.counted(`slug=${link.slug}`)).toBe(rows);
});

test("a restore brings back every row and the secret, and overwrites nothing", async ({ app, admin: _ }) => {
  await fillEveryTable(app);
  await app.stop("SIGKILL");
  await app.cli("backup", backupOf(app));
  const restored = await another(app);
  fs.writeFileSync(backupOf(app, "cut.db"), fs.readFileSync(backupOf(app)).subarray(0, 100_000));
  await expect(restored.cli("restore", backupOf(app, "cut.db"))).rejects.toThrow("not a whole Signpost backup");

  await restored.cli("restore", backupOf(app));
  expect(await dump(restored)).toEqual(await dump(app));
  expect(secretOf(restored)).toBe(secretOf(app));
  await expect(restored.cli("restore", backupOf(app))).rejects.toThrow("already has a database");
  await expect(app.cli("backup", backupOf(app))).rejects.toThrow("exists already");

  fs.rmSync(path.join(app.dataDir, "signpost.db"));
  await expect(app.cli("restore", backupOf(app))).rejects.toThrow("what is left of one");
});

test("a backup or an export in the wrong folder fails, instead of being empty", async ({ app }) => {
  const elsewhere = await another(app);
  await expect(elsewhere.cli("backup", backupOf(app))).rejects.toThrow("has no database");
  await expect(elsewhere.cli("export")).rejects.toThrow("has no database");
});

test.describe(() => {
  test.use({ settings: { DATABASE_URL: "" } });
  test.skip(lacks("postgres"), "needs PostgreSQL");

  test("SQLite moves into PostgreSQL, whose backup restores into either, all with the same rows", async ({
    app,
    admin: _,
  }) => {
    const postgresql = await startPostgresql();
    spare.push(postgresql);
    const link = await fillEveryTable(app);
    const moved = await another(app, { DATA_DIR: app.dataDir, DATABASE_URL: postgresql.url });
    await expect(moved.cli("move-to-postgresql")).rejects.toThrow("Another Signpost is serving");
    await app.stop();
    const original = await dump(app);

    expect(await moved.cli("move-to-postgresql")).toContain("Click\t12002");
    expect(await dump(moved)).toEqual(original);
    await expect(moved.cli("move-to-postgresql")).rejects.toThrow("already has rows");

    await moved.cli("backup", backupOf(app));
    for (const DATABASE_URL of ["", await createDatabase(postgresql.url)]) {
      const restored = await another(app, { DATABASE_URL });
      await restored.cli("restore", backupOf(app));
      expect(await dump(restored)).toEqual(original);
      await restored.start();
      expect((await restored.createLink()).id).toBeGreaterThan(link.id);
      expect((await restored.api("GET", "/links?q=braces")).items).toMatchObject([{ slug: link.slug }]);
    }
  });
});
