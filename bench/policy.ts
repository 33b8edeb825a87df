// The cost of deciding and answering, and the memory of the buckets. Run: node scripts/run.mjs bench/policy.ts
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import v8 from "node:v8";
import vm from "node:vm";
import { loadSettings } from "@/lib/base/settings";
import { openChangeFeed } from "@/lib/db/changes";
import { migrate } from "@/lib/db/migrate";
import { COMMAND_LINE } from "@/lib/operations/actor";
import { createContext } from "@/lib/operations/context";
import { closeServices, openServices } from "@/lib/operations/services";
import { changePolicies } from "@/lib/policy/change-policies";
import { createPolicy } from "@/lib/policy/policy";
import type { Visit } from "@/lib/policy/types";
import { toAnswer } from "@/lib/redirect/answer";
import { asAgent, asClaimed, makeVisit, type VisitFacts } from "@/lib/testing/visit-facts";

v8.setFlagsFromString("--expose-gc");
const collectGarbage: () => void = vm.runInNewContext("gc");

const dataDir = fs.mkdtempSync(path.join(os.tmpdir(), "signpost-bench-"));
const settings = loadSettings({ DATA_DIR: dataDir });
await migrate(settings);
const services = await openServices(settings);
const roomy = { budget: { points: 1_000_000_000, seconds: 60 } };
await changePolicies(createContext(services, COMMAND_LINE), {
  tiers: { verified: { ...roomy, endUserBudget: roomy.budget }, claimed: roomy, unsigned: roomy },
});
const policy = await createPolicy(services, await openChangeFeed(services.db));

async function time(name: string, count: number, visitOf: (n: number) => Visit): Promise<void> {
  const before = process.cpuUsage();
  for (let n = 0; n < count; n++) {
    const visit = visitOf(n);
    const ruling = policy.decide(visit);
    toAnswer(ruling instanceof Promise ? await ruling : ruling, visit);
  }
  const { user, system } = process.cpuUsage(before);
  console.log(`${name}: ${((user + system) / count).toFixed(2)} µs`);
}

function heldMegabytes(): number {
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

const addressKey = (n: number): string => `2001:db8:${(n >> 16).toString(16)}:${(n & 0xffff).toString(16)}::/64`;
const html = { accept: "text/html" };
const CASES: Record<string, (n: number) => VisitFacts> = {
  "a person": () => ({}),
  "a bot": () => asClaimed,
  "an agent": () => asAgent(),
  "an agent's end user": (n) => asAgent({ kind: "intermediary", signedForwarded: `for=_user${n}` }),
  "a click limit": () => ({ link: { maxClicks: 1e9 } }),
  "a refusal page": () => ({ link: { access: "verified" }, headers: html }),
  "a challenge page": () => ({ link: { access: "challenge" }, headers: html }),
};

for (const [name, factsOf] of Object.entries(CASES)) {
  const visits = Array.from({ length: 2000 }, (_, n) => makeVisit(factsOf(n)));
  for (const [n, { visitor }] of visits.entries()) visitor.addressKey = addressKey(n);
  await time(name, name.includes("challenge") ? 5000 : 500_000, (n) => visits[n % visits.length] as Visit);
}

const heldBefore = heldMegabytes();
const flooding = makeVisit({});
await time("a million new addresses", 1_000_000, (n) => {
  flooding.visitor.addressKey = addressKey(n);
  return flooding;
});
console.log(`they left ${(heldMegabytes() - heldBefore).toFixed(1)} MB held`);

await policy.close();
await closeServices(services);
fs.rmSync(dataDir, { recursive: true });
