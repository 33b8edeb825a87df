import type { ColumnType } from "@/lib/db/sql";
import type { Click } from "./click";

export const CLICK_COLUMNS = {
  timeMs: "integer",
  linkId: "integer",
  status: "integer",
  tier: "text",
  audience: "text",
  destination: "text",
  agent: "text",
  claimedAgent: "text",
  outcome: "text",
  reason: "text",
  keyid: "text",
  botKind: "text",
  country: "text",
  network: "text",
  referrer: "text",
  device: "text",
  browser: "text",
  os: "text",
  userAgent: "text",
  decision: "text",
  observed: "text",
  onBehalfOf: "text",
} as const satisfies Record<keyof Click, ColumnType>;

export const CLICK_FIELDS = Object.keys(CLICK_COLUMNS) as (keyof Click)[];
