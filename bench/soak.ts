import type { Instance } from "@/lib/testing/instance";
import { drive } from "./drive";
import { residentMegabytes } from "./processes";
import { requestsOf, serverOf } from "./redirects";
import { table } from "./report";
import type { Kind, Traffic } from "./traffic";

const MINUTES = 10;
const VISITS_A_SECOND = 6000;
const FLOOD_STEP = 200_000;

/** Every kind of visit at once, half of them from addresses never seen before, with API calls between. */
export async function soak(app: Instance, { kinds }: Traffic): Promise<void> {
  const { pid, port } = serverOf(app);
  const row = table("Minute of mixed load", ["visits", "new addresses", "MB"]);
  const { rsa, strangers, ...others } = kinds;
  const startMs = Date.now();
  let rounds = 0;
  for (let minute = 1; minute <= MINUTES; minute++) {
    for (; Date.now() < startMs + minute * 60_000; rounds++) {
      const known = Object.values(others).flatMap((kind) => requestsOf(kind, 250));
      await drive(port, [...known, ...requestsOf(strangers as Kind, known.length)], VISITS_A_SECOND);
      await Promise.all([app.createLink(), app.counted(), app.api("GET", "/links?q=e")]);
    }
    const newAddresses = rounds * 250 * Object.keys(others).length;
    row(minute, 2 * newAddresses, newAddresses, residentMegabytes(pid));
  }
}

/** Each visit opens a bucket and a cache entry of its own. */
export async function flood(app: Instance, { kinds }: Traffic): Promise<void> {
  const { pid, port } = serverOf(app);
  const row = table("New addresses", ["MB"]);
  for (let sent = FLOOD_STEP; sent <= 1_000_000; sent += FLOOD_STEP) {
    await drive(port, requestsOf(kinds.strangers as Kind, FLOOD_STEP));
    row(sent, residentMegabytes(pid));
  }
}
