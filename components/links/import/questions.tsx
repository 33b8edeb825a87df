import { type ReactNode, useId } from "react";
import { type Option, Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import type { ImportReport } from "@/lib/links/import/import-schema";
import type { Choices } from "./upload";

const DATE_ORDERS: Option<Choices["dateOrder"]>[] = [
  { value: "", label: "Not sure" },
  { value: "day-first", label: "1 February" },
  { value: "month-first", label: "January 2" },
];

type QuestionsProps = { report: ImportReport; choices: Choices; hosts: string[]; onChange: (choices: Choices) => void };

/** What a dry run could not decide. A question stays once it is answered, so that the answer can be changed. */
export function Questions({ report, choices, hosts, onChange }: QuestionsProps): ReactNode {
  const unknown = [
    ...new Set([...Object.keys(choices.domains), ...report.unknownDomains.map(({ host }) => host)]),
  ].sort();
  const places = [{ value: "", label: "Leave them out" }, ...hosts.map((host) => ({ value: host, label: host }))];
  return (
    <>
      {unknown.length > 0 && (
        <Notice tone={report.unknownDomains.length > 0 ? "warning" : "neutral"} title="Where do these links belong?">
          <p>
            Their domain is not configured here. To keep their addresses working, have an admin add it in the settings
            first.
          </p>
          <div className="mt-2 flex flex-col gap-2">
            {unknown.map((host) => (
              <LabelledSelect
                key={host}
                label={`Links on ${host}`}
                options={places}
                value={choices.domains[host] ?? ""}
                onChange={(to) => onChange({ ...choices, domains: { ...choices.domains, [host]: to } })}
              />
            ))}
          </div>
        </Notice>
      )}
      {(report.ambiguousDates > 0 || choices.dateOrder) && (
        <Notice tone={choices.dateOrder ? "neutral" : "warning"} title="Which comes first, the day or the month?">
          <p className="mb-2">No date in the file shows it.</p>
          <LabelledSelect
            label="01/02 means"
            options={DATE_ORDERS}
            value={choices.dateOrder}
            onChange={(dateOrder) => onChange({ ...choices, dateOrder })}
          />
        </Notice>
      )}
    </>
  );
}

type LabelledSelectProps<Value extends string> = {
  label: string;
  options: Option<Value>[];
  value: Value;
  onChange: (value: Value) => void;
};

export function LabelledSelect<Value extends string>({
  label,
  onChange,
  ...select
}: LabelledSelectProps<Value>): ReactNode {
  const id = useId();
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
      <label htmlFor={id} className="font-medium text-[13px]">
        {label}
      </label>
      <Select id={id} {...select} onChange={(event) => onChange(event.target.value as Value)} />
    </div>
  );
}
