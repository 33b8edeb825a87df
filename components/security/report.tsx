import type { ReactNode } from "react";
import { type BarItem, BarList } from "@/components/charts/bar-list";
import { partitionName } from "@/components/policies/words";
import { Card } from "@/components/ui/card";
import { formatCount, plural, sentenceCase } from "@/components/ui/format";
import { getSecurityReport, type ReportRange, type ReportRow } from "@/lib/alerts/report";
import type { Context } from "@/lib/operations/context";

function bars(rows: ReportRow[], nameOf: (key: string) => string): BarItem[] {
  return rows
    .filter(({ amount }) => amount > 0)
    .map(({ key, amount }) => ({ key, label: key ? nameOf(key) : "Others", value: amount }));
}

function fetchName(key: string): string {
  const [cause = "", ...caller] = key.split("/");
  return `${sentenceCase(cause)} · ${caller.join("/")}`;
}

export async function Report({ context, range }: { context: Context; range: ReportRange }): Promise<ReactNode> {
  const { from, points, queries, outbound, signatures, throttled } = await getSecurityReport(context, { range });
  const outcomes = bars(signatures, sentenceCase).map((bar) => ({
    ...bar,
    href: `/admin/clicks?${new URLSearchParams({ from, outcome: bar.key })}`,
  }));
  const shapes = queries.map(({ key, amount, calls }) => ({
    key,
    label: <span title={key}>{key || "Others"}</span>,
    value: amount,
    text: `${formatCount(amount)} ms in ${plural(calls, "call")}`,
  }));
  return (
    <div className="grid gap-4 lg:grid-cols-2">
      <Card title="Cost by partition" description="Points spent by each agent, key, person and tier.">
        <BarList items={bars(points, partitionName)} empty="No points were spent." />
      </Card>
      <Card title="Outbound fetches by cause and caller" description="Every request that Signpost itself sent.">
        <BarList items={bars(outbound, fetchName)} empty="Signpost fetched nothing." />
      </Card>
      <Card title="Signature outcomes">
        <BarList items={outcomes} empty="No request was signed." />
      </Card>
      <Card title="429s by reason">
        <BarList items={bars(throttled, sentenceCase)} empty="No budget ran out." />
      </Card>
      <Card
        title="Backend time by query shape"
        description="Each call, with the fields that it was given."
        className="lg:col-span-2"
      >
        <BarList items={shapes} empty="Nothing was asked for." />
      </Card>
    </div>
  );
}
