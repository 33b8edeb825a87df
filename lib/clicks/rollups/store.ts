import type { Provider, Transaction } from "@/lib/db/database";
import { type ColumnType, execute, identifier, join, jsonRows, sql } from "@/lib/db/sql";
import { ALL_LINKS, COUNTERS, type CountedClick, FACETS, type Facet, ROLLUP_COLUMNS } from "./layout";
import { type Cell, mergeCells, tallyClicks } from "./tally";

/** The scopes that a link's clicks count in, each within the one before. */
export type ScopesOf = (linkId: number) => readonly number[];

type Part = { scopes: readonly number[]; clicks: CountedClick[] };

const PRIMARY_KEY = join(["facet", "level", "bucket", "scope", ...ROLLUP_COLUMNS].map(identifier));
const ADD_COUNTERS = join(COUNTERS.map(identifier).map((name) => sql`${name} = "Rollup".${name} + excluded.${name}`));

/** Adds clicks to the rollups of their scopes. They are summed in memory first, so a larger batch costs less a click. */
export async function storeRollups(
  tx: Transaction,
  provider: Provider,
  clicks: readonly CountedClick[],
  scopesOf: ScopesOf,
  facets: readonly Facet[] = FACETS,
): Promise<void> {
  const parts = partByScopes(clicks, scopesOf);
  for (const facet of facets) {
    const rows = [...cellsByScope(facet, parts)].flatMap(([scope, cells]) => rowsOf(facet, scope, cells));
    if (rows.length > 0) await upsert(tx, provider, facet, rows);
  }
}

/** Clicks with the same scopes are counted together once, however many scopes those are. */
function partByScopes(clicks: readonly CountedClick[], scopesOf: ScopesOf): Part[] {
  const parts = new Map<number | undefined, Part>();
  for (const click of clicks) {
    const scopes = scopesOf(click.linkId);
    const part = parts.get(scopes.at(-1));
    if (part) part.clicks.push(click);
    else parts.set(scopes.at(-1), { scopes, clicks: [click] });
  }
  return [...parts.values()];
}

function cellsByScope(facet: Facet, parts: readonly Part[]): Map<number, Cell[]> {
  const byScope = new Map<number, Cell[]>();
  for (const { scopes, clicks } of parts) {
    const counted = tallyClicks(clicks, facet, Math.min(...facet.levels));
    for (const scope of scopes) {
      const cells = byScope.get(scope) ?? [];
      for (const cell of counted) cells.push(cell);
      byScope.set(scope, cells);
    }
  }
  return byScope;
}

function rowsOf(facet: Facet, scope: number, finest: Cell[]): unknown[][] {
  const rows: unknown[][] = [];
  let cells = finest;
  for (const level of scope === ALL_LINKS ? facet.levels : facet.scopedLevels) {
    cells = mergeCells(cells, level);
    for (const { quarter, sample, counts } of cells) {
      rows.push([level, quarter / level, scope, ...facet.columns.map((column) => sample[column]), ...counts]);
    }
  }
  return rows;
}

function upsert(tx: Transaction, provider: Provider, facet: Facet, rows: unknown[][]): Promise<number> {
  const types: Record<string, ColumnType> = { level: "integer", bucket: "integer", scope: "integer" };
  for (const column of facet.columns) types[column] = column === "linkId" ? "integer" : "text";
  for (const counter of COUNTERS) types[counter] = "integer";
  const names = join(Object.keys(types).map(identifier));
  return execute(
    tx,
    sql`INSERT INTO "Rollup" ("facet", ${names})
        SELECT ${facet.id}, ${names} FROM ${jsonRows(provider, types, rows)} WHERE true
        ON CONFLICT (${PRIMARY_KEY}) DO UPDATE SET ${ADD_COUNTERS}`,
  );
}
