import type { Tallies } from "./tallies";

export type NoticeKind = "untrusted-proxy" | "clicks-dropped" | "clicks-set-aside";

export function noticeTally(kind: NoticeKind): string {
  return `notice:${kind}`;
}

/** Counts something that the dashboard must tell an operator about. */
export function raiseNotice(tallies: Tallies, kind: NoticeKind, subject = "", amount = 1): void {
  tallies.add(noticeTally(kind), subject, amount);
}
