// A load generator that costs little beside the server: ready-made bytes over plain sockets, on loopback.
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const CONNECTIONS = 64;

export type Run = { perSecond: number; p99Ms: number; statuses: Record<string, number> };

export function rawRequest(target: string, headers: Record<string, string>): Buffer {
  const fields = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  return Buffer.from(`GET ${target} HTTP/1.1\r\n${fields.join("")}\r\n`);
}

/** Sends each request once: as fast as they are answered, or evenly at `perSecond`. */
export async function drive(port: number, requests: Buffer[], perSecond?: number): Promise<Run> {
  const sockets = Array.from({ length: CONNECTIONS }, () => net.connect({ port, host: "127.0.0.1", noDelay: true }));
  await Promise.all(sockets.map((socket) => once(socket, "connect")));
  const statuses: Record<string, number> = {};
  const latencies = new Float64Array(requests.length);
  const startMs = performance.now();
  let next = 0;

  async function work(socket: net.Socket): Promise<void> {
    let answered = (_status: string): void => {};
    // A long answer comes in several chunks, of which only the first counts.
    socket.on(
      "data",
      (chunk) => chunk.toString("latin1", 0, 5) === "HTTP/" && answered(chunk.toString("latin1", 9, 12)),
    );
    for (let index = next++; index < requests.length; index = next++) {
      const dueMs = perSecond ? startMs + (1000 * index) / perSecond : performance.now();
      const early = dueMs > performance.now();
      if (early) await sleep(dueMs - performance.now());
      // A request that had to wait for a free connection is timed from when it was due, or a stall would hide itself.
      const sentMs = early ? performance.now() : dueMs;
      socket.write(requests[index] as Buffer);
      const status = await new Promise<string>((resolve) => (answered = resolve));
      latencies[index] = performance.now() - sentMs;
      statuses[status] = (statuses[status] ?? 0) + 1;
    }
    socket.destroy();
  }

  await Promise.all(sockets.map(work));
  const seconds = (performance.now() - startMs) / 1000;
  return { perSecond: requests.length / seconds, p99Ms: percentile(latencies, 0.99), statuses };
}

export function percentile(values: ArrayLike<number>, share: number): number {
  return Float64Array.from(values).sort()[Math.floor(values.length * share)] ?? Number.NaN;
}
