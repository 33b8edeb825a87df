// What a server and all its children have used, from Linux's /proc.
import fs from "node:fs";

function family(pid: number): number[] {
  const children = fs.readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
  return [pid, ...children.flatMap((child) => family(Number(child)))];
}

function sum(pid: number, file: string, read: (text: string) => number): number {
  return family(pid).reduce((total, each) => total + read(fs.readFileSync(`/proc/${each}/${file}`, "utf8")), 0);
}

/** User and system time of every thread. The kernel counts it in hundredths of a second. */
export function cpuMicroseconds(pid: number): number {
  return sum(pid, "stat", (text) => {
    const [user, system] = text.slice(text.lastIndexOf(")")).split(" ").slice(12, 14);
    return (Number(user) + Number(system)) * 10_000;
  });
}

export function residentMegabytes(pid: number): number {
  return Math.round(sum(pid, "status", (text) => Number(/VmRSS:\s*(\d+)/.exec(text)?.[1]) / 1024));
}
