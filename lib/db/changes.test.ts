import { expect, test } from "vitest";
import { createTestContext } from "@/lib/testing/context";
import { announceChange, openChangeFeed } from "./changes";

test("a listener hears its own topic's keys once, and again only if it failed", async () => {
  const { db } = await createTestContext();
  const announce = (topic, key) => db.write((tx) => announceChange(tx, topic, key));
  await announce("link", "before the feed");
  const feed = await openChangeFeed(db);
  const heard = [];
  feed.subscribe("link", (keys) => {
    if (heard.push(keys) === 1) throw new Error("the database went away");
  });

  for (const key of ["a", "b", "a"]) await announce("link", key);
  await announce("agent", "c");
  await expect(feed.poll()).rejects.toThrow("went away");
  await feed.poll();
  await feed.poll();
  await announce("link");
  await feed.poll();
  expect(heard).toEqual([["a", "b"], ["a", "b"], "all"]);
});
