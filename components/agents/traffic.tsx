import type { ReactNode } from "react";
import { readPreferences } from "@/app/admin/preferences";
import { TimeChart } from "@/components/charts/time-chart";
import { Card } from "@/components/ui/card";
import { formatCount, plural, sentenceCase } from "@/components/ui/format";
import { PageLink } from "@/components/ui/page-link";
import { TIER_SERIES } from "@/components/ui/series";
import { getStats } from "@/lib/analytics/stats";
import { getTop } from "@/lib/analytics/top";
import type { Context } from "@/lib/operations/context";
import { REASON_TEXT } from "@/lib/verification/reasons";
import type { Reason } from "@/lib/verification/types";

const HOUR_MS = 3_600_000;

type Props = { context: Context; identity: string };

/** From a whole hour, so that rollups can answer alone. */
export function weekAgo(): string {
  return new Date((Math.floor(Date.now() / HOUR_MS) - 7 * 24) * HOUR_MS).toISOString();
}

export async function TrafficCard({ context, identity }: Props): Promise<ReactNode> {
  const range = { from: weekAgo(), interval: "hour", tz: (await readPreferences()).timeZone } as const;
  const proved = await getStats(context, { ...range, agent: identity });
  const claimed = await getStats(context, { ...range, to: proved.to, claimedAgent: identity });
  const points = proved.series.map(({ start, tiers }, index) => ({
    start,
    verified: tiers.verified,
    claimed: claimed.series[index]?.tiers.claimed ?? 0,
  }));
  return (
    <Card
      title="Traffic"
      description={`In the last 7 days: ${plural(proved.tiers.verified, "verified click")}, and ${formatCount(claimed.tiers.claimed)} that only claimed its name.`}
      actions={
        <PageLink href={`/admin?${new URLSearchParams({ agent: identity })}`} className="link text-[13px]">
          Open in the overview
        </PageLink>
      }
    >
      <TimeChart
        label="Clicks by hour"
        series={TIER_SERIES.slice(0, 2)}
        points={points}
        interval="hour"
        height={200}
        unfinished
      />
    </Card>
  );
}

export async function FailuresCard({ context, identity }: Props): Promise<ReactNode> {
  const filters = { from: weekAgo(), claimedAgent: identity };
  const { items: redirected } = await getTop(context, { ...filters, by: "reason", limit: 50 });
  const { items: refused } = await getTop(context, { ...filters, by: "reason", limit: 50, refused: true });
  const counts = new Map<Reason, number>();
  for (const { key, bot } of [...redirected, ...refused]) {
    if (key in REASON_TEXT) counts.set(key as Reason, (counts.get(key as Reason) ?? 0) + bot);
  }
  return (
    <Card
      flush
      title="Why signatures failed"
      description="Requests in the last 7 days that named this agent. Anyone can name it."
    >
      {counts.size === 0 && <p className="border-t px-4 py-6 text-center text-muted">None failed.</p>}
      <ul>
        {[...counts]
          .sort(([, a], [, b]) => b - a)
          .map(([reason, count]) => (
            <li key={reason} className="flex justify-between gap-4 border-t px-4 py-3 sm:px-5">
              <div className="min-w-0">
                <PageLink
                  href={`/admin/clicks?${new URLSearchParams({ ...filters, reason })}`}
                  className="link font-medium"
                >
                  {sentenceCase(reason)}
                </PageLink>
                <p className="text-[13px] text-muted">
                  {REASON_TEXT[reason].meaning} <span className="font-medium">Next step:</span>{" "}
                  {REASON_TEXT[reason].nextStep}
                </p>
              </div>
              <span className="font-medium tabular-nums">{formatCount(count)}</span>
            </li>
          ))}
      </ul>
    </Card>
  );
}
