import type { Provider, Transaction } from "@/lib/db/database";
import { type ColumnType, execute, identifier, join, jsonRows, sql } from "@/lib/db/sql";
import { ALL_LINKS, COUNTERS, type CountedClick, FACETS, type Facet, ROLLUP_COLUMNS } from "./layout";
import { type Cell, cellOf, mergeCells } from "./tally";

/** The scopes that a link's clicks count in. */
export type ScopesOf = (linkId: number) => readonly number[];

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
  for (const facet of facets) {
    const rows = [...cellsByScope(facet, clicks, scopesOf)].flatMap(([scope, cells]) => rowsOf(facet, scope, cells));
    if (rows.length > 0) await upsert(tx, provider, facet, rows);
  }
}

function cellsByScope(facet: Facet, clicks: readonly CountedClick[], scopesOf: ScopesOf): Map<number, Cell[]> {
  const byScope = new Map<number, Cell[]>();
  for (const click of clicks) {
    const cell = cellOf(click, facet);
    for (const scope of scopesOf(click.linkId)) {
      const cells = byScope.get(scope);
      if (cells) cells.push(cell);
      else byScope.set(scope, [cell]);
    }
  }
  return byScope;
}

function rowsOf(facet: Facet, scope: number, clickCells: Cell[]): unknown[][] {
  const rows: unknown[][] = [];
  let cells = clickCells;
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
