import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { listSegments } from "@/lib/base/append-log";
import { Instance } from "@/lib/testing/instance";
import { startLoad } from "@/lib/testing/load";
import { expect, test } from "./support/fixtures";

const redirects = (load) => expect.poll(() => load.statuses[302]);

for (const mount of [[], ["--next"]]) {
  test(`every answered redirect is counted once through kills and torn lines: serve ${mount}`, async ({ app }) => {
    const link = await app.createLink();
    await app.stop();
    let [answered, cutOff] = [0, 0];
    for (const signal of ["SIGKILL", "SIGTERM", "SIGKILL"]) {
      await app.start(...mount);
      const load = startLoad(app, link.path, { pauseMs: 0 });
      await redirects(load).toBeGreaterThan(500);
      await app.stop(signal);
      await load.stop();
      answered += load.statuses[302];
      cutOff += load.broken;
      const journal = path.join(app.dataDir, "journal");
      fs.appendFileSync(path.join(journal, listSegments(journal).at(-1)), "1798915200000\x1e1\x1e302\x1eunsi");
    }
    await app.start(...mount);
    const counted = await app.counted();
    expect(counted).toBeGreaterThanOrEqual(answered);
    expect(counted).toBeLessThanOrEqual(answered + cutOff);
    expect((await app.api("GET", "/clicks.csv")).trimEnd().split("\n")).toHaveLength(counted + 1);
    // The last torn line counts as still being written until the new segment is there.
    const setAside = () => fs.readFileSync(path.join(app.dataDir, "journal/set-aside.txt"), "utf8");
    await expect.poll(() => setAside().trimEnd().split("\n")).toHaveLength(3);
  });
}

test("on a full disk redirects go on, and each click is either stored or counted as dropped", async () => {
  const disk = fs.mkdtempSync(path.join(os.tmpdir(), "signpost-disk-"));
  test.skip(
    spawnSync("mount", ["-t", "tmpfs", "-o", "size=160m", "tmpfs", disk]).status !== 0,
    "needs to mount a small disk",
  );
  const app = await Instance.prepare({ DATA_DIR: disk });
  try {
    await app.start();
    const link = await app.createLink();
    const load = startLoad(app, link.path);
    await redirects(load).toBeGreaterThan(200);
    const filler = path.join(disk, "filler");
    expect(() => fs.writeFileSync(filler, Buffer.alloc(160 << 20))).toThrow("ENOSPC");
    await redirects(load).toBeGreaterThan(load.statuses[302] + 2000);
    expect(JSON.stringify(await app.api("GET", "/notices"))).toContain("The disk is full");

    fs.rmSync(filler);
    await redirects(load).toBeGreaterThan(load.statuses[302] + 200);
    await load.stop();
    expect([Object.keys(load.statuses), load.broken]).toEqual([["302"], 0]);
    const dropped = async () =>
      Number(/^signpost_clicks_dropped_total (\d+)/m.exec(await app.api("GET", "/metrics"))[1]);
    await expect.poll(async () => (await app.counted()) + (await dropped())).toBe(load.statuses[302]);
    expect(JSON.stringify(await app.api("GET", "/notices"))).toContain("Clicks dropped");
  } finally {
    await app.dispose();
    execFileSync("umount", ["--lazy", disk]);
    fs.rmdirSync(disk);
  }
});
