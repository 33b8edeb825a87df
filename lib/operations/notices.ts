import type { Tallies } from "./tallies";

export const NOTICE_TALLY = "notice";

export type NoticeKind = "untrusted-proxy" | "clicks-dropped" | "clicks-set-aside";

/** Counts something that the dashboard must tell an operator about. */
export function raiseNotice(tallies: Tallies, kind: NoticeKind, subject = "", amount = 1): void {
  tallies.add(`${NOTICE_TALLY}:${kind}`, subject, amount);
}
