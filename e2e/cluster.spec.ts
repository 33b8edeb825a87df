import { setTimeout as sleep } from "node:timers/promises";
import { Instance } from "@/lib/testing/instance";
import { startLoad } from "@/lib/testing/load";
import { lacks, startPostgresql, startRedis } from "@/lib/testing/servers";
import { test as base, createFirstAdmin, expect } from "./support/fixtures";

const SECRET = "a secret that every node of these tests shares";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async cluster({}, use) {
    const [postgresql, redis] = await Promise.all([startPostgresql(), startRedis()]);
    const nodes = [];
    async function startNodes(count, settings = {}) {
      for (let n = 0; n < count; n++) {
        const shared = { DATABASE_URL: postgresql.url, REDIS_URL: redis.url, SECRET };
        nodes.push(await Instance.prepare({ ...shared, ...(n > 0 && { PUBLIC_URL: nodes[0].url }), ...settings }));
      }
      await Promise.all(nodes.map((node) => node.start()));
      return nodes;
    }
    await use({ postgresql, redis, startNodes });
    await Promise.all([...nodes, postgresql, redis].map((each) => each.dispose()));
  },
  baseURL: undefined,
});
test.skip(lacks("postgres", "redis-server"), "needs PostgreSQL and Redis");

const statuses = async (replies) => (await Promise.all(replies)).map(({ status }) => status).sort();
const times = (count, status) => Array(count).fill(status);

test("nodes that start together share links, nonces, click limits, budgets and clicks", async ({ cluster }) => {
  const nodes = await cluster.startNodes(2);
  const [a, b] = nodes;
  const onBoth = (count, link, headers = () => ({})) =>
    statuses(Array.from({ length: count }, (_, n) => nodes[n % 2].visit(link.path, headers())));
  const agent = await a.recognise();

  const gated = await a.createLink({ access: "verified" });
  const signature = agent.sign(gated.shortUrl);
  expect(await onBoth(10, gated, () => signature)).toEqual([302, ...times(9, 403)]);
  expect(await onBoth(10, await a.createLink({ maxClicks: 3 }))).toEqual([...times(3, 302), ...times(7, 410)]);

  const link = await a.createLink();
  await a.api("PATCH", "/policies/unsigned", { budget: { points: 4, seconds: 3600 } });
  await a.settle();
  expect(await onBoth(10, link, () => ({ "x-forwarded-for": "203.0.113.9" }))).toEqual([
    ...times(4, 302),
    ...times(6, 429),
  ]);
  await expect.poll(() => b.counted()).toBe(8);
  expect((await b.api("GET", "/notices")).items).toEqual([]);
});

test("nodes without Redis say so", async ({ cluster }) => {
  const [a] = await cluster.startNodes(2, { REDIS_URL: "" });
  await expect.poll(() => a.output).toContain("REDIS_URL is not set");
  await expect(a.cli("doctor")).rejects.toMatchObject({
    code: 1,
    stdout: expect.stringContaining("REDIS_URL is not set"),
  });
});

test("while PostgreSQL stops for a minute known links redirect, and every click arrives once", async ({ cluster }) => {
  test.slow();
  const [app] = await cluster.startNodes(1);
  const [agent, link] = await Promise.all([app.recognise(), app.createLink()]);
  const load = startLoad(app, link.path, { pauseMs: 20 });
  await expect.poll(() => app.counted()).toBeGreaterThan(100);

  await cluster.postgresql.stop();
  await sleep(60_000);
  expect((await app.visit(link.path, agent.sign(link.shortUrl))).status).toBe(302);
  expect((await app.visit("/perhaps-a-new-link")).status).toBe(503);
  await expect(app.api("GET", "/links")).rejects.toThrow("answered 503");
  await cluster.postgresql.start();

  await load.stop();
  expect([Object.keys(load.statuses), load.broken]).toEqual([["302"], 0]);
  await expect.poll(() => app.counted()).toBe(load.statuses[302] + 1);
  expect(await app.counted("tier=verified")).toBe(1);
  expect(app.output).not.toContain(SECRET);
});

test("while Redis stops public links work, gates stay shut, and the dashboard says why", async ({ cluster, page }) => {
  const [app] = await cluster.startNodes(1);
  await createFirstAdmin(app, page);
  const [agent, open, gated] = await Promise.all([
    app.recognise(),
    app.createLink(),
    app.createLink({ access: "verified" }),
  ]);
  const knock = async () => (await app.visit(gated.path, agent.sign(gated.shortUrl))).status;
  const load = startLoad(app, open.path);
  expect(await knock()).toBe(302);

  await cluster.redis.stop();
  expect(await knock()).toBeGreaterThanOrEqual(403);
  expect((await app.visit(open.path, agent.sign(open.shortUrl))).status).toBe(302);
  await page.reload();
  await expect(page.getByText("Redis cannot be reached")).toBeVisible();

  await cluster.redis.start();
  await expect.poll(knock).toBe(302);
  await load.stop();
  expect([Object.keys(load.statuses), load.broken]).toEqual([["302"], 0]);
});
