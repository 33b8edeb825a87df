import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "@/lib/testing/context";
import { listSegments, openAppendLog, written } from "./append-log";

const contents = (folder) => listSegments(folder).map((name) => fs.readFileSync(path.join(folder, name), "utf8"));

test("the lines of every log are in their files once `written` resolves", async () => {
  const folders = [temporaryFolder(), temporaryFolder()];
  const logs = folders.map((folder) => openAppendLog(folder));
  logs[0].append("one");
  logs[1].append("zwei");
  logs[0].append("três");
  await written();
  expect(folders.map(contents)).toEqual([["one\ntrês\n"], ["zwei\n"]]);
  await Promise.all(logs.map((log) => log.close()));
});

test("a full segment, and each new start, begins another that sorts after it", async () => {
  const folder = temporaryFolder();
  const lines = Array.from({ length: 12 }, (_, n) => `line ${n}`);
  const first = openAppendLog(folder, { segmentBytes: 1 });
  for (const line of lines) {
    first.append(line);
    await written();
  }
  await first.close();
  const second = openAppendLog(folder);
  second.append("after a restart");
  await second.close();
  expect(contents(folder)).toEqual([...lines, "after a restart"].map((line) => `${line}\n`));
});
