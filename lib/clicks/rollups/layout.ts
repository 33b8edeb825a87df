import type { Click } from "@/lib/clicks/click";

/** Every time zone's offset is a multiple of this. */
export const QUARTER_MS = 900_000;

/** Bucket lengths in quarter hours, counted from the epoch. Each divides the next. */
export const LEVEL = { quarter: 1, hour: 4, day: 96, eightDays: 768, sixtyFourDays: 6144 } as const;
export const DAY_MS = LEVEL.day * QUARTER_MS;

/** The scope of the rollups that count every link. The others are rows of RollupScope. */
export const ALL_LINKS = 0;

export type RollupColumn = (typeof FACETS)[number]["columns"][number];

/** Columns that are counted together, so that any of them can filter or break down the others. */
export type Facet = {
  id: number;
  columns: readonly RollupColumn[];
  /** The levels kept for all links, finest first. */
  levels: readonly number[];
  /** Those kept for each owner and each busy link. */
  scopedLevels: readonly number[];
};

const { quarter, hour, day, eightDays, sixtyFourDays } = LEVEL;
export const TOTAL = { id: 0, columns: [], levels: [quarter, hour, day], scopedLevels: [quarter, hour, day] } as const;
export const BY_LINK = {
  id: 1,
  columns: ["linkId"],
  levels: [hour, day, eightDays, sixtyFourDays],
  scopedLevels: [],
} as const;
const BREAKDOWN = { levels: [hour, day, eightDays], scopedLevels: [day] } as const;

/** Ids are stored. The columns are in the order of Rollup's primary key. */
export const FACETS = [
  TOTAL,
  BY_LINK,
  { id: 2, columns: ["country"], ...BREAKDOWN },
  { id: 3, columns: ["referrer"], ...BREAKDOWN },
  { id: 4, columns: ["device", "browser", "os"], ...BREAKDOWN },
  { id: 5, columns: ["agent", "claimedAgent", "botKind", "outcome", "reason", "decision", "observed"], ...BREAKDOWN },
] as const;

export const ROLLUP_COLUMNS: readonly RollupColumn[] = FACETS.flatMap((facet) => facet.columns);

/** The four pairs of tier and audience. Each has its own counters, so that every rollup can filter by both. */
export const SENDERS = [
  { tier: "verified", audience: "verified", served: "verified", refused: "refusedVerified" },
  { tier: "claimed", audience: "bot", served: "claimed", refused: "refusedClaimed" },
  { tier: "unsigned", audience: "bot", served: "unsignedBot", refused: "refusedUnsignedBot" },
  { tier: "unsigned", audience: "human", served: "human", refused: "refusedHuman" },
] as const;
export type Sender = (typeof SENDERS)[number];

export const COUNTERS = [...SENDERS.map((sender) => sender.served), ...SENDERS.map((sender) => sender.refused)];

export const FIRST_REFUSED_STATUS = 400;

/** What rollups need of a click. */
export type CountedClick = Pick<Click, "timeMs" | "status" | "tier" | "audience" | RollupColumn>;

export function floorTo(value: number, step: number): number {
  return Math.floor(value / step) * step;
}

export function ceilTo(value: number, step: number): number {
  return Math.ceil(value / step) * step;
}
