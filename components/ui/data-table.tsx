"use client";

import {
  type ColumnHelper,
  createColumnHelper,
  functionalUpdate,
  type RowData,
  type TableOptions,
  useTable,
} from "@tanstack/react-table";
import type { ReactNode } from "react";
import { BodyRow, HeaderCell } from "./data-table-parts";
import { formatCount } from "./format";
import { Checkbox } from "./input";
import { type Cursor, Pager } from "./pager";
import { Table } from "./table";
import { type Features, features } from "./table-features";
import { useUrlState } from "./url-state";

export function columnsOf<Item extends RowData>(): ColumnHelper<Features, Item> {
  return createColumnHelper<Features, Item>();
}

type Sort = { sort: string; order: "asc" | "desc" };

type DataTableProps<Item extends RowData> = {
  label: string;
  columns: TableOptions<Features, Item>["columns"];
  rows: Item[];
  rowId: (item: Item) => string | number;
  empty?: ReactNode;
  /** The cursor of the next page. */
  next?: Cursor;
  /** The server's order when the URL names none. Without it, the rows are sorted in the browser. */
  serverSort?: Sort;
  /** Makes rows selectable. Only rows that are in view are ever handed over. */
  bulkActions?: (selected: Item[], clear: () => void) => ReactNode;
  /** What a row shows when it is opened. */
  detail?: (item: Item) => ReactNode;
};

function useServerSort<Item extends RowData>(fallback: Sort | undefined): Partial<TableOptions<Features, Item>> {
  const [{ sort, order }, setValues] = useUrlState(["sort", "order"]);
  if (!fallback) return {};
  const sorting = [{ id: sort ?? fallback.sort, desc: (order ?? fallback.order) === "desc" }];
  return {
    manualSorting: true,
    state: { sorting },
    onSortingChange(update) {
      const [chosen] = functionalUpdate(update, sorting);
      if (chosen) setValues({ sort: chosen.id, order: chosen.desc ? "desc" : "asc" });
    },
  };
}

export function DataTable<Item extends RowData>(props: DataTableProps<Item>): ReactNode {
  const { label, columns, rows, rowId, empty, next, serverSort, bulkActions, detail } = props;
  const table = useTable({
    ...useServerSort<Item>(serverSort),
    features,
    columns,
    data: rows,
    getRowId: (item) => String(rowId(item)),
    getRowCanExpand: () => true,
    defaultColumn: { enableSorting: false, header: "" },
    autoResetExpanded: false,
    enableMultiSort: false,
    enableSortingRemoval: false,
  });
  const selected = table.getSelectedRowModel().rows.map((row) => row.original);

  return (
    <>
      {rows.length === 0 ? (
        empty
      ) : (
        <Table label={label}>
          <thead>
            <tr>
              {bulkActions && (
                <td className="w-0 pr-0">
                  <Checkbox
                    aria-label="Select all rows"
                    checked={selected.length === rows.length}
                    onChange={table.getToggleAllRowsSelectedHandler()}
                  />
                </td>
              )}
              {table.getFlatHeaders().map((header) => (
                <HeaderCell key={header.id} header={header} />
              ))}
              {detail && <td />}
            </tr>
          </thead>
          <tbody>
            {table.getRowModel().rows.map((row) => (
              <BodyRow key={row.id} row={row} selectable={Boolean(bulkActions)} detail={detail} />
            ))}
          </tbody>
        </Table>
      )}
      <Pager next={next} />
      {bulkActions && selected.length > 0 && (
        <section
          aria-label="Selected rows"
          className="sticky bottom-0 flex flex-wrap items-center gap-2 border-t bg-surface px-4 py-3 shadow-popup sm:px-5"
        >
          <span className="mr-2 font-medium tabular-nums">{formatCount(selected.length)} selected</span>
          {bulkActions(selected, () => table.resetRowSelection(true))}
        </section>
      )}
    </>
  );
}
