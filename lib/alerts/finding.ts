import type { AlertKind } from "./schemas";

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;

export type Finding = {
  kind: AlertKind;
  /** The same for every sighting of one event. */
  event: string;
  message: string;
  actorId?: string;
  actorName?: string;
};

const MOST_NAMED = 3;

/** "a, b, c and 4 more". */
export function nameSome(names: string[]): string {
  const rest = names.length - MOST_NAMED;
  return new Intl.ListFormat("en-GB").format(rest > 0 ? [...names.slice(0, MOST_NAMED), `${rest} more`] : names);
}

/** As part of an event's name, this lets something that goes on raise one alert in each period. */
export function periodOf(nowMs: number, periodMs: number): number {
  return Math.floor(nowMs / periodMs);
}
