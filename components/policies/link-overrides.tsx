import { type ReactNode, useState } from "react";
import { Card } from "@/components/ui/card";
import { TIERS } from "@/lib/base/vocabulary";
import type { LinkOverride, Policies } from "@/lib/policy/schema";
import { LinkPicker } from "./link-picker";
import { OverrideRow } from "./override-row";
import { ACTION_OPTIONS, Choice, Sentence } from "./sentence";
import { TIER_NAMES } from "./words";

type Props = {
  links: Policies["links"];
  savedNames: Record<string, string>;
  onChange: (id: string, override: LinkOverride | null) => void;
};

export function LinkOverrides({ links, savedNames, onChange }: Props): ReactNode {
  const [pickedNames, setPickedNames] = useState(savedNames);

  function pick(id: string, name: string): void {
    setPickedNames({ ...pickedNames, [id]: name });
    onChange(id, links[id] ?? {});
  }

  return (
    <Card
      title="Overrides for one link"
      description="The link’s owner cannot change these. Budgets stay the tier’s."
      actions={<LinkPicker onPick={pick} />}
      flush
    >
      {Object.entries(links).map(([id, override]) => {
        const name = savedNames[id] ?? pickedNames[id] ?? `Link ${id}`;
        return (
          <OverrideRow key={id} name={name} heading={name} onRemove={() => onChange(id, null)}>
            {TIERS.map((tier) => (
              <Sentence key={tier}>
                <span className="sm:w-36">{TIER_NAMES[tier]} are</span>
                <Choice
                  label={`${name}: ${TIER_NAMES[tier].toLowerCase()}`}
                  value={override[tier]}
                  unset="treated as usual"
                  options={ACTION_OPTIONS}
                  onChange={(action) => onChange(id, { ...override, [tier]: action })}
                />
              </Sentence>
            ))}
          </OverrideRow>
        );
      })}
    </Card>
  );
}
