"use client";

import { ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { perform } from "@/app/admin/perform";
import { Suspend } from "@/components/accounts/suspend";
import { ActionButton } from "@/components/ui/action-button";
import { Badge, type Tone } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Pager } from "@/components/ui/pager";
import { Time } from "@/components/ui/time";
import { UrlSelect } from "@/components/ui/url-controls";
import type { AlertKind, ListedAlert } from "@/lib/alerts/schemas";

const KINDS: Record<AlertKind, { label: string; tone: Tone; href: string }> = {
  "machine-pace": { label: "Machine pace", tone: "danger", href: "/admin/security/audit" },
  "outbound-change": { label: "Outbound change", tone: "warning", href: "/admin/security/audit" },
  "directory-failing": { label: "Directory failing", tone: "warning", href: "/admin/agents" },
  "keys-changed": { label: "Keys changed", tone: "accent", href: "/admin/agents" },
  "new-signer": { label: "New signer", tone: "accent", href: "/admin/agents/unknown" },
  "invalid-spike": { label: "Invalid signatures", tone: "danger", href: "/admin/clicks?outcome=invalid" },
};

const STATES = [
  { value: "", label: "Open" },
  { value: "dismissed", label: "Dismissed" },
];

type Props = { items: ListedAlert[]; next: number | null; viewerId: string };

export function AlertList({ items, next, viewerId }: Props): ReactNode {
  const ids = items.filter(({ dismissed }) => !dismissed).map(({ id }) => id);
  const actions = (
    <>
      {ids.length > 1 && <ActionButton action={() => perform("dismissAlerts", { ids })}>Dismiss these</ActionButton>}
      <UrlSelect param="state" label="Which alerts" options={STATES} />
    </>
  );
  return (
    <Card flush title="Alerts" actions={actions}>
      {items.length === 0 && (
        <EmptyState icon={ShieldCheck} title="No alerts">
          Signpost watches new keys, changes to where it connects, agents' directories and invalid signatures.
        </EmptyState>
      )}
      <ul>
        {items.map((alert) => (
          <AlertRow key={alert.id} alert={alert} isOwn={alert.actor?.id === viewerId} />
        ))}
      </ul>
      <Pager next={next} />
    </Card>
  );
}

function AlertRow({ alert, isOwn }: { alert: ListedAlert; isOwn: boolean }): ReactNode {
  const { id, kind, message, actor, actorState, createdAt, dismissed } = alert;
  const { label, tone, href } = KINDS[kind];
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t px-4 py-3 sm:px-5">
      <div className="min-w-0 flex-1 basis-72">
        <div className="flex flex-wrap items-center gap-2 text-muted text-xs">
          <Badge tone={tone}>{label}</Badge>
          {actorState === "suspended" && <Badge>Account suspended</Badge>}
          <Time value={createdAt} relative />
        </div>
        <p className="wrap-anywhere mt-1">{message}</p>
      </div>
      <div className="flex gap-2">
        {actor && actorState === "active" && !isOwn && (
          <Suspend
            account={actor}
            trigger={
              <Button size="sm" variant="danger">
                Suspend
              </Button>
            }
          />
        )}
        <ButtonLink size="sm" href={actor ? `${href}?actor=${actor.id}` : href}>
          Review
        </ButtonLink>
        {!dismissed && (
          <ActionButton size="sm" action={() => perform("dismissAlerts", { ids: [id] })}>
            Dismiss
          </ActionButton>
        )}
      </div>
    </li>
  );
}
