import { ArrowUp, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { useFieldArray, useWatch } from "react-hook-form";
import { Button, IconButton } from "@/components/ui/button";
import { Field, SelectField, TextField } from "@/components/ui/fields";
import { formatPercent, sentenceCase } from "@/components/ui/format";
import type { Option } from "@/components/ui/input";
import { DEVICES } from "@/lib/base/vocabulary";
import { EMPTY_RULE, type LinkValues } from "./values";

const DEVICE_CHOICES = ["", ...DEVICES, "mobile, tablet"];

/** The API allows any set of devices, so a rule's own is offered too. */
function deviceOptions(current: string): Option[] {
  const values = [...new Set([...DEVICE_CHOICES, current])];
  return values.map((value) => ({
    value,
    label: sentenceCase(value || "any")
      .replace(/tv/i, "TV")
      .replaceAll(",", " or"),
  }));
}

export function RuleFields(): ReactNode {
  const { fields, append, remove, swap } = useFieldArray<LinkValues, "rules">({ name: "rules" });
  return (
    <>
      <p className="text-[13px] text-muted">
        The first rule whose conditions all hold wins. Put commas between alternatives. The language is the visitor’s
        first choice.
      </p>
      {fields.map((rule, n) => (
        <fieldset key={rule.id} aria-label={`Rule ${n + 1}`} className="min-w-0 rounded-lg border bg-canvas/60 p-3">
          <Field name={`rules.${n}`}>
            <div className="-mt-1 flex items-center">
              <span className="flex-1 font-medium">Rule {n + 1}</span>
              <IconButton label="Move up" disabled={n === 0} onClick={() => swap(n, n - 1)}>
                <ArrowUp />
              </IconButton>
              <IconButton label="Remove rule" onClick={() => remove(n)}>
                <X />
              </IconButton>
            </div>
            <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
              <SelectField name={`rules.${n}.devices`} label="Device" options={deviceOptions(rule.devices)} />
              <TextField name={`rules.${n}.systems`} label="System" placeholder="iOS, Android" />
              <TextField name={`rules.${n}.languages`} label="Language" placeholder="de, pt-br" />
              <TextField name={`rules.${n}.countries`} label="Country" placeholder="DE, AT" />
              <TextField name={`rules.${n}.url`} label="Send to" inputMode="url" className="col-span-full" />
            </div>
          </Field>
        </fieldset>
      ))}
      <Button size="sm" className="w-fit" onClick={() => append(EMPTY_RULE)}>
        <Plus />
        Add a rule
      </Button>
    </>
  );
}

export function SplitFields(): ReactNode {
  const { fields, append, remove } = useFieldArray<LinkValues, "split">({ name: "split" });
  const [url, split] = useWatch<LinkValues, ["url", "split"]>({ name: ["url", "split"] });
  const total = split.reduce((sum, { weight }) => sum + weight, 0);
  const blank = { url: "", weight: 1 };
  return (
    <>
      <p className="text-[13px] text-muted">
        Visits that no rule matches are shared out between these, in place of the destination above.
      </p>
      {fields.map((variant, n) => (
        <div key={variant.id} className="flex flex-wrap items-start gap-2">
          <TextField
            name={`split.${n}.url`}
            label={`Variant ${n + 1}`}
            hideLabel
            inputMode="url"
            placeholder="https://example.com/b"
            className="flex-1 basis-60"
          />
          <TextField
            name={`split.${n}.weight`}
            label={`Weight ${n + 1}`}
            hideLabel
            type="number"
            min={1}
            className="w-18"
          />
          <span className="w-10 text-right text-muted tabular-nums leading-9">
            {formatPercent((split[n]?.weight ?? 0) / (total || 1))}
          </span>
          {/* One variant alone is no split. */}
          <IconButton
            label={`Remove variant ${n + 1}`}
            className="mt-0.5"
            onClick={() => remove(fields.length > 2 ? n : undefined)}
          >
            <X />
          </IconButton>
        </div>
      ))}
      <Button
        size="sm"
        className="w-fit"
        onClick={() => append(fields.length > 0 ? blank : [{ ...blank, url }, blank])}
      >
        <Plus />
        {fields.length > 0 ? "Add a variant" : "Split this link"}
      </Button>
    </>
  );
}
