// A load generator that costs little beside the server: ready-made bytes over plain sockets, on loopback.
import { once } from "node:events";
import net from "node:net";

const CONNECTIONS = 64;

type Run = { perSecond: number; p99Ms: number; statuses: Record<string, number> };

export function rawRequest(target: string, headers: Record<string, string>): Buffer {
  const fields = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  return Buffer.from(`GET ${target} HTTP/1.1\r\n${fields.join("")}\r\n`);
}

/** Sends each request once: as fast as they are answered, or evenly at `perSecond`. */
export async function drive(port: number, requests: Buffer[], perSecond?: number): Promise<Run> {
  const sockets = Array.from({ length: CONNECTIONS }, () => net.connect({ port, host: "127.0.0.1", noDelay: true }));
  await Promise.all(sockets.map((socket) => once(socket, "connect")));
  const free = sockets.map((socket) => ({ socket, index: 0 }));
  const statuses: Record<string, number> = {};
  // A request that waits for a free connection is timed from when it was due, or a stall would hide itself.
  const dueAtMs = new Float64Array(requests.length);
  const latencies = new Float64Array(requests.length);
  const startMs = performance.now();
  let [due, sent, answered] = [0, 0, 0];

  function sendDue(): void {
    const nowMs = performance.now();
    const allowed = perSecond ? ((nowMs - startMs) * perSecond) / 1000 : answered + CONNECTIONS;
    while (due < Math.min(allowed, requests.length)) dueAtMs[due++] = nowMs;
    for (const connection of free.splice(0, due - sent)) {
      connection.index = sent++;
      connection.socket.write(requests[connection.index] as Buffer);
    }
  }

  const ticking = setInterval(sendDue, 1);
  await new Promise<void>((resolve) => {
    for (const connection of free) {
      connection.socket.on("data", (chunk) => {
        // A long answer comes in several chunks, of which only the first counts.
        if (chunk.toString("latin1", 0, 5) !== "HTTP/") return;
        const status = chunk.toString("latin1", 9, 12);
        statuses[status] = (statuses[status] ?? 0) + 1;
        latencies[connection.index] = performance.now() - (dueAtMs[connection.index] as number);
        free.push(connection);
        if (++answered === requests.length) resolve();
        else if (!perSecond || sent < due) sendDue();
      });
    }
  });
  const seconds = (performance.now() - startMs) / 1000;
  clearInterval(ticking);
  for (const socket of sockets) socket.destroy();
  return { perSecond: requests.length / seconds, p99Ms: percentile(latencies, 0.99), statuses };
}

export function percentile(values: ArrayLike<number>, share: number): number {
  return Float64Array.from(values).sort()[Math.floor(values.length * share)] ?? Number.NaN;
}
