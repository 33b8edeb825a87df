"use client";

import { type ReactNode, useMemo } from "react";
import { columnsOf, DataTable } from "@/components/ui/data-table";
import { formatCount } from "@/components/ui/format";
import { PageLink } from "@/components/ui/page-link";

/** A named row of numbers. `name` is what it sorts by, and `label` what it shows. */
export type RankedRow = {
  key: string;
  name: string;
  label: ReactNode;
  note?: ReactNode;
  href: string;
  numbers: Record<string, number>;
};

export type NumberColumn = { key: string; label: string; wide?: boolean };

type RankedTableProps = {
  label: string;
  nameHeader: string;
  /** The first is what the rows are ranked by. */
  numbers: NumberColumn[];
  rows: RankedRow[];
  next: number | null;
  empty: ReactNode;
};

const column = columnsOf<RankedRow>();

export function RankedTable({ nameHeader, numbers, ...table }: RankedTableProps): ReactNode {
  const columns = useMemo(
    () =>
      column.columns([
        column.accessor("name", {
          header: nameHeader,
          enableSorting: true,
          meta: { grow: true },
          cell: ({ row: { original } }) => (
            <>
              <PageLink href={original.href} scroll className="hover:underline">
                {original.label}
              </PageLink>
              {original.note && <div className="whitespace-normal text-[13px] text-muted">{original.note}</div>}
            </>
          ),
        }),
        ...numbers.map(({ key, label, wide }) =>
          column.accessor((row) => row.numbers[key] ?? 0, {
            id: key,
            header: label,
            enableSorting: true,
            meta: { numeric: true, wide },
            cell: (cell) => formatCount(cell.getValue()),
          }),
        ),
      ]),
    [nameHeader, numbers],
  );
  const serverSort = { sort: numbers[0]?.key ?? "name", order: "desc" } as const;
  return <DataTable {...table} columns={columns} rowId={(row) => `key ${row.key}`} serverSort={serverSort} />;
}
