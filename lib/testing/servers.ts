// Real PostgreSQL and Redis servers on loopback, for tests and benchmarks.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "pg";
import { freePort } from "@/lib/base/free-port";
import { findProgram } from "@/scripts/programs.mjs";

export type TestServer = {
  url: string;
  /** Stops the server and keeps its data, so that `start` can bring it back on the same port. */
  stop(): Promise<void>;
  start(): Promise<void>;
  dispose(): Promise<void>;
};

export { findProgram };

/** For `test.skipIf`. In CI nothing may be skipped, so there the test runs and fails. */
export function lacks(...programs: string[]): boolean {
  return !process.env.CI && !programs.every(findProgram);
}

export async function startRedis(): Promise<TestServer> {
  const port = await freePort();
  const args = ["--bind", "127.0.0.1", "--port", `${port}`, "--save", "", "--dir", os.tmpdir()];
  const launch = () => spawn(findProgram("redis-server") ?? "redis-server", args);
  return supervise(`redis://127.0.0.1:${port}`, launch, /Ready to accept connections/);
}

export async function startPostgresql(): Promise<TestServer> {
  const port = await freePort();
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "signpost-postgresql-"));
  // PostgreSQL refuses to run as root.
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"]));
  const user = process.getuid?.() === 0 ? { uid: id("-u"), gid: id("-g") } : undefined;
  if (user) fs.chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder };
  const init = ["--username=signpost", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync", "data"];
  execFileSync(findProgram("initdb") ?? "initdb", init, options);
  const args = ["-D", "data", "-h", "127.0.0.1", "-p", `${port}`, "-k", "", "-c", "fsync=off"];
  const launch = () => spawn(findProgram("postgres") ?? "postgres", args, options);
  return supervise(`postgresql://signpost@127.0.0.1:${port}/postgres`, launch, /ready to accept connections/, folder);
}

/** Makes an empty database on a server, and returns its URL. */
export async function createDatabase(serverUrl: string): Promise<string> {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  const client = new Client(serverUrl);
  await client.connect();
  await client.query(`CREATE DATABASE ${name}`).finally(() => client.end());
  return new URL(name, serverUrl).href;
}

export async function supervise(
  url: string,
  launch: () => ChildProcess,
  ready: RegExp,
  folder?: string,
): Promise<TestServer> {
  let child: ChildProcess | undefined;
  async function start(): Promise<void> {
    child = launch();
    await once(child, "spawn");
    let output = "";
    for (const stream of [child.stdout, child.stderr])
      stream?.on("data", (text) => (output = (output + text).slice(-8000)));
    while (!ready.test(output)) {
      if (child.exitCode !== null) throw new Error(`The server did not start:\n${output}`);
      await sleep(20);
    }
  }
  async function stop(): Promise<void> {
    // To PostgreSQL, SIGINT means "do not wait for clients".
    if (child?.kill("SIGINT")) await once(child, "exit");
    child = undefined;
  }
  await start();
  return {
    url,
    start,
    stop,
    async dispose() {
      await stop();
      if (folder) fs.rmSync(folder, { recursive: true, force: true });
    },
  };
}
