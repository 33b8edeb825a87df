"use client";

import { type ReactNode, useCallback, useState } from "react";
import { perform } from "@/app/admin/perform";
import { Button } from "@/components/ui/button";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import { applyChanges, changesBetween } from "@/lib/policy/changes";
import type { Changes, Policies } from "@/lib/policy/schema";
import { AgentOverrides, type ListedAgent } from "./agent-overrides";
import { LinkOverrides } from "./link-overrides";
import { Precedence } from "./precedence";
import { ReplayCard, summaryOf } from "./replay-card";
import { isSound } from "./sentence";
import { TierRules } from "./tier-rules";
import { useRead } from "./use-read";

type Props = { saved: Policies; linkNames: Record<string, string>; allowlist: ListedAgent[] };

/** Holds only what was changed, so that saving leaves alone whatever someone else has changed meanwhile. */
export function PolicyEditor({ saved, linkNames, allowlist }: Props): ReactNode {
  const [changes, setChanges] = useState<Changes>({});
  const { run, pending } = useAction();
  const hydrated = useHydrated();
  const draft = applyChanges(saved, changes);
  const changed = Object.keys(changes).length > 0;
  const valid = [...Object.values(draft.tiers), ...Object.values(draft.agents)].every(
    ({ budget, endUserBudget }) => isSound(budget) && isSound(endUserBudget),
  );

  // biome-ignore lint/correctness/useExhaustiveDependencies: the server replays the saved policies too.
  const readReplay = useCallback(() => perform("replayPolicies", changes), [changes, JSON.stringify(saved)]);
  const replay = useRead(valid ? readReplay : undefined);

  const edit = (more: Changes): void => setChanges(changesBetween(saved, applyChanges(draft, more)));
  const save = (): void =>
    run({
      action: () => perform("changePolicies", changes),
      success: "Policies saved",
      undo: () => perform("changePolicies", changesBetween(draft, saved)),
      onSuccess: () => setChanges({}),
    });

  return (
    <>
      <div className="grid items-start gap-4 xl:grid-cols-[minmax(0,1fr)_22rem]">
        <fieldset disabled={!hydrated || pending} className="flex min-w-0 flex-col gap-4">
          <TierRules tiers={draft.tiers} onChange={(tier, fields) => edit({ tiers: { [tier]: fields } })} />
          <AgentOverrides
            draft={draft}
            allowlist={allowlist}
            onChange={(identity, override) => edit({ agents: { [identity]: override } })}
          />
          <LinkOverrides
            links={draft.links}
            savedNames={linkNames}
            onChange={(id, override) => edit({ links: { [id]: override } })}
          />
          <Precedence />
        </fieldset>
        <div className="min-w-0 xl:sticky xl:top-4">
          <ReplayCard replay={replay} changed={changed} />
        </div>
      </div>
      {changed && (
        <div className="popup sticky bottom-4 z-10 flex flex-wrap items-center justify-end gap-2 py-2.5 pr-2.5 pl-4">
          <p className="flex-1 basis-64">
            {valid ? "Not saved yet." : "A budget needs correcting."}{" "}
            {valid && !replay.loading && replay.data && (
              <span className="text-muted xl:hidden">{summaryOf(replay.data)}</span>
            )}
          </p>
          <Button variant="ghost" disabled={pending} onClick={() => setChanges({})}>
            Discard
          </Button>
          <Button variant="primary" disabled={!valid} pending={pending} onClick={save}>
            Save policies
          </Button>
        </div>
      )}
    </>
  );
}
