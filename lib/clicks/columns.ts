// A click as a row of values. Both directions are written out, which runs several times faster than a loop over names.
import type { Audience, Tier } from "@/lib/base/vocabulary";
import type { ColumnType } from "@/lib/db/sql";
import type { Click, IngestedClick } from "./click";

/** Journals that earlier versions left must stay readable, so this order is fixed. */
export function toValues(click: Click): (string | number)[] {
  return [
    click.timeMs,
    click.linkId,
    click.status,
    click.tier,
    click.audience,
    click.destination,
    click.agent,
    click.claimedAgent,
    click.outcome,
    click.reason,
    click.keyid,
    click.botKind,
    click.country,
    click.network,
    click.referrer,
    click.device,
    click.browser,
    click.os,
    click.userAgent,
    click.decision,
    click.observed,
    click.onBehalfOf,
  ];
}

/** The fields that are no columns start empty. */
export function fromValues(values: string[]): IngestedClick {
  let index = 0;
  const next = (): string => values[index++] ?? "";
  return {
    timeMs: Number(next()),
    linkId: Number(next()),
    status: Number(next()),
    tier: next() as Tier,
    audience: next() as Audience,
    destination: next(),
    agent: next(),
    claimedAgent: next(),
    outcome: next(),
    reason: next(),
    keyid: next(),
    botKind: next(),
    country: next(),
    network: next(),
    referrer: next(),
    device: next(),
    browser: next(),
    os: next(),
    userAgent: next(),
    decision: next(),
    observed: next(),
    onBehalfOf: next(),
    spendsLimit: false,
    signedRequest: undefined,
    id: 0,
  };
}

const { id, spendsLimit, signedRequest, ...blank } = fromValues([]);

/** In the order of the values. */
export const CLICK_COLUMNS: Record<string, ColumnType> = Object.fromEntries(
  Object.entries(blank).map(([name, value]) => [name, typeof value === "number" ? "integer" : "text"]),
);
