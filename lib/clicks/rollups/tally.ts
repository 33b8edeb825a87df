import { COUNTERS, type CountedClick, type Facet, FIRST_REFUSED_STATUS, QUARTER_MS, SENDERS } from "./layout";

/** The counts of clicks that share a bucket and a key. `sample` is one of them, and so has the key's values. */
export type Cell = { quarter: number; key: string | number; sample: CountedClick; counts: number[] };

const ONE_CLICK = COUNTERS.map((_, counter) => COUNTERS.map((_, other) => Number(other === counter)));

function counterOf({ tier, audience, status }: CountedClick): number {
  const sender = SENDERS.findIndex((each) => each.tier === tier && each.audience === audience);
  return status < FIRST_REFUSED_STATUS ? sender : sender + SENDERS.length;
}

export function cellOf(click: CountedClick, { columns }: Facet): Cell {
  let key: string | number | undefined;
  for (const column of columns) key = key === undefined ? click[column] : `${key}\0${click[column]}`;
  const counts = ONE_CLICK[counterOf(click)] as number[];
  return { quarter: Math.floor(click.timeMs / QUARTER_MS), key: key ?? "", sample: click, counts };
}

/** Adds up the cells that share a key and a bucket of this level. The cells given are left as they were. */
export function mergeCells(cells: readonly Cell[], level: number): Cell[] {
  const merged: Cell[] = [];
  const buckets = new Map<number, Map<Cell["key"], Cell>>();
  for (const cell of cells) {
    const quarter = Math.floor(cell.quarter / level) * level;
    const byKey = buckets.get(quarter) ?? new Map<Cell["key"], Cell>();
    if (byKey.size === 0) buckets.set(quarter, byKey);
    const existing = byKey.get(cell.key);
    if (existing) {
      addCounts(existing.counts, cell.counts);
    } else {
      const first = { quarter, key: cell.key, sample: cell.sample, counts: cell.counts.slice() };
      byKey.set(cell.key, first);
      merged.push(first);
    }
  }
  return merged;
}

export function addCounts(sums: number[], counts: readonly number[]): void {
  for (let n = 0; n < sums.length; n++) sums[n] = (sums[n] as number) + (counts[n] as number);
}
