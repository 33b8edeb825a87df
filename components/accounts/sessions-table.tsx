"use client";

import type { ReactNode } from "react";
import { perform } from "@/app/admin/perform";
import { ActionButton } from "@/components/ui/action-button";
import { Badge } from "@/components/ui/badge";
import { columnsOf, DataTable } from "@/components/ui/data-table";
import { Time } from "@/components/ui/time";
import type { Session } from "@/lib/accounts/schemas";

type Row = Session & { device: string };

const column = columnsOf<Row>();
const columns = column.columns([
  column.accessor("device", { header: "Device", meta: { grow: true } }),
  column.accessor("address", { header: "Address", meta: { wide: true } }),
  column.accessor("createdAt", { header: "Signed in", cell: ({ getValue }) => <Time value={getValue()} relative /> }),
  column.display({
    id: "actions",
    meta: { numeric: true },
    cell: ({ row: { original: session } }) =>
      session.current ? (
        <Badge tone="accent">This one</Badge>
      ) : (
        <ActionButton size="sm" action={() => perform("revokeSession", { id: session.id })} success="Session ended">
          End
        </ActionButton>
      ),
  }),
]);

export function SessionsTable({ sessions }: { sessions: Row[] }): ReactNode {
  return <DataTable label="Sessions" columns={columns} rows={sessions} rowId={({ id }) => id} />;
}
