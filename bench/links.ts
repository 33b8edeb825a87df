// Imports, random visits and the table as links grow to a million: node scripts/run.mjs bench/links.ts
import { setTimeout as sleep } from "node:timers/promises";
import { CHROME, Instance } from "@/lib/testing/instance";
import { drive, percentile, rawRequest } from "./drive";
import { cpuMicroseconds, residentMegabytes } from "./processes";
import { serverOf } from "./redirects";
import { table, timeMs } from "./report";

const WORDS = "spring launch pricing guide docs report webinar careers blog offer".split(" ");
const QUERIES = [
  "",
  "q=ae",
  "q=zq",
  "q=é",
  "q=spring+99",
  "q=123456",
  "tag=guide",
  "sort=slug&q=123",
  "sort=created",
  "sort=human",
];
const VISITS = 200_000;

const app = await Instance.prepare();
const scramble = (n: number): number => Math.imul(n + 1, 0x9e3779b1) >>> 0;
const slugOf = (n: number): string => scramble(n).toString(36);
let links = 0;

function rowOf(n: number): string {
  const [section, topic] = [WORDS[scramble(n) % 10], WORDS[n % 10]];
  const created = new Date(1.5e12 + (scramble(n) % 2e8) * 1000).toISOString();
  return `${slugOf(n)},https://www.example.com/${section}/${topic}-${n},The ${section} ${topic},${topic},${created}\n`;
}

async function importRows(count: number): Promise<number> {
  const body = Buffer.from(
    `slug,url,title,tags,created\n${Array.from({ length: count }, (_, n) => rowOf(links + n)).join("")}`,
  );
  const ms = await timeMs(async () => {
    const { text } = await app.send(
      "/api/v1/links/import",
      { authorization: `Bearer ${app.key}` },
      { method: "POST", body },
    );
    if (JSON.parse(text).created !== count) throw new Error(text.slice(0, 500));
  });
  links += count;
  return ms;
}

function visits(count: number, pick = (): number => Math.floor(Math.random() * links)): Buffer[] {
  const host = new URL(app.url).host;
  // Many addresses, so that none looks like a scanner.
  const from = (n: number): string => `2001:db8:${(n % 60_000).toString(16)}::1`;
  return Array.from({ length: count }, (_, n) =>
    rawRequest(`/${slugOf(pick())}`, { host, "user-agent": CHROME, "x-forwarded-for": from(n) }),
  );
}

/** The p99 of a steady trickle of visits to known links, for as long as `work` takes. */
async function p99During(work: Promise<unknown>): Promise<number> {
  const latencies: number[] = [];
  let busy = true;
  const done = work.finally(() => (busy = false));
  for (; busy; await sleep(5)) latencies.push(await timeMs(() => app.visit(`/${slugOf(0)}`)));
  await done;
  return percentile(latencies, 0.99);
}

async function timeVisits(): Promise<number[]> {
  const { pid, port } = serverOf(app);
  const storeAll = async (requests: Buffer[]): Promise<number> => {
    const expected = (await app.counted()) + requests.length;
    const { perSecond, statuses } = await drive(port, requests);
    if (statuses[302] !== requests.length) throw new Error(`Visits were answered with ${JSON.stringify(statuses)}`);
    while ((await app.counted()) < expected) await sleep(250);
    return perSecond;
  };
  await sleep(1000);
  await storeAll(visits(VISITS / 4));
  const [requests, cpuBefore] = [visits(VISITS), cpuMicroseconds(pid)];
  const perSecond = await storeAll(requests);
  return [perSecond, (cpuMicroseconds(pid) - cpuBefore) / VISITS, residentMegabytes(pid)];
}

try {
  await app.start();
  await app.api("PATCH", "/policies/unsigned", { budget: { points: 100_000_000, seconds: 60 } });
  await importRows(1000);
  const withFew = await timeVisits();

  const importRow = table("Import", ["seconds", "CPU seconds", "redirect p99 ms", "MB"]);
  importRow("*idle*", "", "", await p99During(sleep(3000)), residentMegabytes(serverOf(app).pid));
  for (const count of [20_000, 200_000, 779_000]) {
    const { pid } = serverOf(app);
    const [cpuBefore, importing] = [cpuMicroseconds(pid), importRows(count)];
    const p99Ms = await p99During(importing);
    importRow(count, (await importing) / 1000, (cpuMicroseconds(pid) - cpuBefore) / 1e6, p99Ms, residentMegabytes(pid));
  }

  await app.stop();
  await app.start();
  await sleep(10_000);
  const visitRow = table("Links visited at random", ["a second", "CPU µs each", "MB"]);
  visitRow(1000, ...withFew);
  visitRow(links, ...(await timeVisits()));

  let missing = links;
  const flood = drive(
    serverOf(app).port,
    visits(30_000, () => missing++),
  );
  const p99Ms = await p99During(flood);
  table("Flood of misses", ["a second", "known links' p99 ms"])("64 connections", (await flood).perSecond, p99Ms);

  const queryRow = table("GET /links", ["median ms"]);
  for (const query of QUERIES) {
    const times: number[] = [];
    for (let n = 0; n < 7; n++) times.push(await timeMs(() => app.api("GET", `/links?${encodeURI(query)}`)));
    queryRow(`?${query}`, percentile(times, 0.5));
  }
} finally {
  await app.dispose();
}
