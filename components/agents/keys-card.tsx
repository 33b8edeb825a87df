import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { sentenceCase } from "@/components/ui/format";
import { PageLink } from "@/components/ui/page-link";
import { Time } from "@/components/ui/time";
import type { AgentView, KeyView } from "@/lib/agents/schemas";
import { BlockKey, BlockUnlistedKey } from "./block-key";
import { keyPage } from "./paths";

const TONES: Record<KeyView["state"], Tone> = {
  active: "success",
  "not-yet-valid": "neutral",
  expired: "warning",
  blocked: "danger",
  "test-key": "danger",
};

function KeyRow({
  agentId,
  keyid,
  kid,
  state,
  children,
}: Pick<KeyView, "keyid" | "kid" | "state"> & { agentId: number; children: ReactNode }): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t px-4 py-3 sm:px-5">
      <div className="min-w-0 flex-1 basis-72">
        <p className="flex items-center gap-2">
          <code className="truncate text-[13px]">{keyid}</code>
          <Badge tone={TONES[state]}>{sentenceCase(state)}</Badge>
        </p>
        <p className="wrap-anywhere mt-0.5 text-[13px] text-muted">
          {kid && `kid ${kid} · `}
          {children}
        </p>
      </div>
      <PageLink href={keyPage(agentId, keyid)} className="link text-[13px]">
        What it opened
      </PageLink>
      {state !== "blocked" && <BlockKey id={agentId} keyid={keyid} />}
    </li>
  );
}

function KeyDates({ notBefore, expires }: KeyView): ReactNode {
  if (!notBefore && !expires) return "no dates given";
  return (
    <>
      valid{" "}
      {notBefore && (
        <>
          from <Time value={notBefore} />
        </>
      )}{" "}
      {expires && (
        <>
          until <Time value={expires} />
        </>
      )}
    </>
  );
}

export function KeysCard({ agent: { id, keys, blockedKeys } }: { agent: AgentView }): ReactNode {
  const unlisted = blockedKeys.filter(
    (blocked) => !keys.some(({ keyid, kid }) => [keyid, kid].includes(blocked.keyid)),
  );
  return (
    <Card flush title="Keys" actions={<BlockUnlistedKey id={id} />}>
      {keys.length + unlisted.length === 0 && (
        <EmptyState icon={KeyRound} title="No keys">
          The directory has not given a well-formed key.
        </EmptyState>
      )}
      <ul>
        {keys.map((key) => (
          <KeyRow key={`${key.keyid} ${key.kid}`} agentId={id} {...key}>
            {key.algorithms.join(" or ")} · <KeyDates {...key} />
          </KeyRow>
        ))}
        {unlisted.map(({ keyid, kid, blockedAt }) => (
          <KeyRow key={keyid} agentId={id} keyid={keyid} kid={kid} state="blocked">
            not in the directory · blocked <Time value={blockedAt} />
          </KeyRow>
        ))}
      </ul>
    </Card>
  );
}
