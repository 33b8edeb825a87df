import { SENDERS, type Sender } from "@/lib/clicks/rollups/layout";
import { identifier, join, raw, type Sql, sql } from "@/lib/db/sql";
import type { Counts, Stats } from "./schemas";
import { IS_REFUSED, type Selection } from "./selection";

/** What every query sums: a count for each of SENDERS, then the refused requests of them all. */
export type Measures = [verified: number, claimed: number, unsignedBot: number, human: number, refused: number];
export const MEASURES = ["m0", "m1", "m2", "m3", "m4"];

/** Which requests the senders' counts are of. */
export type Counted = "served" | "refused";

export function noMeasures(): Measures {
  return [0, 0, 0, 0, 0];
}

export function byAudience([verified, claimed, unsignedBot, human]: Measures): Counts {
  return { verified, bot: claimed + unsignedBot, human };
}

export function byTier([verified, claimed, unsignedBot, human]: Measures): Stats["tiers"] {
  return { verified, claimed, unsigned: unsignedBot + human };
}

/** Charts count what was served, unless the filter asks for refusals. */
export function charted({ filters }: Selection): Counted[] {
  return [filters.refused ? "refused" : "served"];
}

function named(expressions: Sql[]): Sql {
  return join(expressions.map((expression, n) => sql`${expression} AS ${identifier(`m${n}`)}`));
}

export function rollupMeasures({ senders, filters }: Selection, counted: readonly Counted[]): Sql {
  const sum = (of: readonly Sender[], kinds: readonly Counted[]): Sql => {
    const counters = of.flatMap((sender) => kinds.map((kind) => identifier(sender[kind])));
    return counters.length > 0 ? sql`sum(${join(counters, " + ")})` : raw("0");
  };
  const bySender = SENDERS.map((sender) => sum(senders.includes(sender) ? [sender] : [], counted));
  return named([...bySender, sum(senders, filters.refused === false ? [] : ["refused"])]);
}

/** The rows' own conditions have already left out the other senders. */
export function rowMeasures(counted: readonly Counted[]): Sql {
  const isCounted = join(
    counted.map((kind) => (kind === "refused" ? IS_REFUSED : sql`NOT ${IS_REFUSED}`)),
    " OR ",
  );
  const bySender = SENDERS.map(
    ({ tier, audience }) =>
      sql`count(*) FILTER (WHERE "tier" = ${tier} AND "audience" = ${audience} AND (${isCounted}))`,
  );
  return named([...bySender, sql`count(*) FILTER (WHERE ${IS_REFUSED})`]);
}
