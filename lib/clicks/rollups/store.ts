import type { Transaction } from "@/lib/db/database";
import type { ColumnType } from "@/lib/db/sql";
import { ALL_LINKS, COUNTERS, type CountedClick, FACETS, type Facet, ROLLUP_COLUMNS } from "./layout";
import { type Cell, mergeCells, tallyClicks } from "./tally";

/** The scopes that a link's clicks count in, each within the one before. */
export type ScopesOf = (linkId: number) => readonly number[];

type Part = { scopes: readonly number[]; clicks: CountedClick[] };

const PLACE = ["facet", "level", "bucket", "scope"];
const ADD_TO_EXISTING = `ON CONFLICT (${[...PLACE, ...ROLLUP_COLUMNS].map((name) => `"${name}"`)})
  DO UPDATE SET ${COUNTERS.map((name) => `"${name}" = "Rollup"."${name}" + excluded."${name}"`)}`;

/** Adds clicks to the rollups of their scopes. They are summed in memory first, so a larger batch costs less a click. */
export async function storeRollups(
  tx: Transaction,
  clicks: readonly CountedClick[],
  scopesOf: ScopesOf,
  facets: readonly Facet[] = FACETS,
): Promise<void> {
  const parts = partByScopes(clicks, scopesOf);
  for (const facet of facets) {
    const rows = [...cellsByScope(facet, parts)].flatMap(([scope, cells]) => rowsOf(facet, scope, cells));
    if (rows.length > 0) await tx.insertRows("Rollup", columnTypes(facet), rows, ADD_TO_EXISTING);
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
      rows.push([facet.id, level, quarter / level, scope, ...facet.columns.map((column) => sample[column]), ...counts]);
    }
  }
  return rows;
}

function columnTypes({ columns }: Facet): Record<string, ColumnType> {
  const typeOf = (name: string): ColumnType =>
    name !== "linkId" && columns.some((each) => each === name) ? "text" : "integer";
  return Object.fromEntries([...PLACE, ...columns, ...COUNTERS].map((name) => [name, typeOf(name)]));
}
