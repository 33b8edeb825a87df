import { COUNTERS, type CountedClick, type Facet, FIRST_REFUSED_STATUS, floorTo, QUARTER_MS, SENDERS } from "./layout";

/** The counts of clicks that share a bucket and a key. `sample` is one of them, and so has the key's values. */
export type Cell = { quarter: number; key: string | number; sample: CountedClick; counts: number[] };

/** Cells by the first quarter hour of their bucket, then by key. */
type Cells = Map<number, Map<Cell["key"], Cell>>;

/** Counts clicks by a facet's columns, in buckets of one level. */
export function tallyClicks(clicks: readonly CountedClick[], facet: Facet, level: number): Cell[] {
  const cells: Cells = new Map();
  for (const click of clicks) {
    const counts = countsAt(cells, floorTo(click.timeMs / QUARTER_MS, level), keyOf(click, facet), click);
    const counter = counterOf(click);
    counts[counter] = (counts[counter] as number) + 1;
  }
  return listCells(cells);
}

/** Adds up the cells that share a key and a bucket of this level. The cells given are left as they were. */
export function mergeCells(finer: readonly Cell[], level: number): Cell[] {
  const cells: Cells = new Map();
  for (const { quarter, key, sample, counts } of finer) {
    addCounts(countsAt(cells, floorTo(quarter, level), key, sample), counts);
  }
  return listCells(cells);
}

export function addCounts(sums: number[], counts: readonly number[]): void {
  for (let n = 0; n < sums.length; n++) sums[n] = (sums[n] as number) + (counts[n] as number);
}

function countsAt(cells: Cells, quarter: number, key: Cell["key"], sample: CountedClick): number[] {
  const byKey = cells.get(quarter) ?? new Map<Cell["key"], Cell>();
  const cell = byKey.get(key);
  if (cell) return cell.counts;
  const counts = COUNTERS.map(() => 0);
  cells.set(quarter, byKey.set(key, { quarter, key, sample, counts }));
  return counts;
}

function listCells(cells: Cells): Cell[] {
  const list: Cell[] = [];
  for (const byKey of cells.values()) for (const cell of byKey.values()) list.push(cell);
  return list;
}

function keyOf(click: CountedClick, { columns }: Facet): Cell["key"] {
  let key: Cell["key"] | undefined;
  for (const column of columns) key = key === undefined ? click[column] : `${key}\0${click[column]}`;
  return key ?? "";
}

function counterOf({ tier, audience, status }: CountedClick): number {
  const sender = SENDERS.findIndex((each) => each.tier === tier && each.audience === audience);
  return status < FIRST_REFUSED_STATUS ? sender : sender + SENDERS.length;
}
