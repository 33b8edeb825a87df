export const BURST_LINKS = 6;
export const BURST_MS = 5000;
/** Room for a few user agents behind one address. */
const MOST_REMEMBERED = 4 * BURST_LINKS;

export type Opening = { userAgent: string; linkId: number; timeMs: number };

/**
 * Notes an opening among an address's recent ones, and says whether its user agent has now opened more different
 * links within seconds than a person does. Mail scanners do, and send a browser's user agent.
 */
export function isBurst(recent: Opening[], userAgent: string, linkId: number, timeMs: number): boolean {
  let otherLinks = 0;
  let same: Opening | undefined;
  let oldest: Opening | undefined;
  for (const opening of recent) {
    if (!oldest || opening.timeMs < oldest.timeMs) oldest = opening;
    if (opening.userAgent !== userAgent) continue;
    if (opening.linkId === linkId) same = opening;
    else if (timeMs - opening.timeMs <= BURST_MS) otherLinks++;
  }
  if (same) same.timeMs = timeMs;
  else if (oldest && (timeMs - oldest.timeMs > BURST_MS || recent.length === MOST_REMEMBERED)) {
    Object.assign(oldest, { userAgent, linkId, timeMs });
  } else recent.push({ userAgent, linkId, timeMs });
  return otherLinks + 1 >= BURST_LINKS;
}
