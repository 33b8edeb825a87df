import { expect, onTestFinished, test } from "vitest";
import { createTestContext } from "@/lib/testing/context";
import { runIfDue } from "./job";
import { closeServices, openServices } from "./services";

test("a job that is due on several nodes at once runs on one, and then waits its turn", async () => {
  const first = await createTestContext();
  const second = await openServices(first.settings);
  onTestFinished(() => closeServices(second));
  let runs = 0;
  const job = { name: "count", everyMs: 3_600_000, run: async () => runs++ };
  await Promise.all([first, second, first, second].map((node) => runIfDue(node, job)));
  await runIfDue(second, job);
  expect(runs).toBe(1);

  await first.db.write((tx) => tx.jobLease.updateMany({ data: { until: new Date(0) } }));
  await runIfDue(second, job);
  expect(runs).toBe(2);
});
