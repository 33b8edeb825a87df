import type { ReactNode } from "react";
import { sentenceCase } from "@/components/ui/format";
import { AUDIENCE_SERIES } from "@/components/ui/series";
import { ClaimedName, VerifiedName } from "@/components/ui/who";
import type { Dimension } from "@/lib/analytics/filters";
import type { TopItem } from "@/lib/analytics/schemas";

type Wording = {
  /** As in "Country is Germany". */
  one: string;
  many: string;
  /** How a value is shown, where not as it is. */
  show?: (value: string) => ReactNode;
  /** What the empty value means, where not "Unknown". */
  blank?: string;
};

const regions = new Intl.DisplayNames("en", { type: "region" });

function countryName(code: string): string {
  return (/^[A-Z]{2}$/.test(code) && regions.of(code)) || code;
}

function showCountry(code: string): ReactNode {
  // Node.js and browsers word a few countries differently.
  return <span suppressHydrationWarning>{countryName(code)}</span>;
}

const SPELLINGS: Record<string, string> = { "ai-agent": "AI agent", preview: "Link preview", tv: "TV" };
const showWord = (word: string): string => SPELLINGS[word] ?? sentenceCase(word);

export const WORDING: Record<Dimension, Wording> = {
  link: { one: "Link", many: "Links" },
  slug: { one: "Slug", many: "Slugs", show: (slug) => `/${slug}` },
  domain: { one: "Domain", many: "Domains" },
  tag: { one: "Tag", many: "Tags", blank: "None" },
  tier: { one: "Tier", many: "Tiers", show: sentenceCase },
  audience: {
    one: "Audience",
    many: "Audiences",
    show: (audience) => AUDIENCE_SERIES.find(({ key }) => key === audience)?.label,
  },
  agent: { one: "Agent", many: "Verified agents", show: (name) => <VerifiedName name={name} />, blank: "None" },
  claimedAgent: {
    one: "Claimed name",
    many: "Claimed names",
    show: (name) => <ClaimedName name={name} />,
    blank: "None",
  },
  botKind: { one: "Kind of bot", many: "Kinds of bot", show: showWord, blank: "None" },
  outcome: { one: "Outcome", many: "Signature outcomes", show: sentenceCase, blank: "No signature" },
  reason: { one: "Reason", many: "Reasons", show: sentenceCase, blank: "None" },
  decision: { one: "Decision", many: "Decisions", show: sentenceCase },
  observed: { one: "Observed refusal", many: "Observed refusals", show: sentenceCase, blank: "None" },
  keyid: { one: "Key", many: "Keys", blank: "None" },
  onBehalfOf: { one: "End user or operator", many: "End users and operators", blank: "None" },
  country: { one: "Country", many: "Countries", show: showCountry },
  network: { one: "Network", many: "Networks" },
  referrer: { one: "Referrer", many: "Referrers", blank: "Direct or none" },
  device: { one: "Device", many: "Devices", show: showWord },
  browser: { one: "Browser", many: "Browsers" },
  os: { one: "System", many: "Systems" },
};

export function showValue(dimension: Dimension, value: string): ReactNode {
  const { show, blank = "Unknown" } = WORDING[dimension];
  if (value === "") return blank;
  return show ? show(value) : value;
}

export function ShortLink({ domain, slug }: { domain: string; slug: string }): ReactNode {
  return (
    <>
      <span className="text-muted max-sm:hidden">{domain}</span>/{slug}
    </>
  );
}

export function showItem(dimension: Dimension, { key, link }: TopItem): ReactNode {
  if (!link) return showValue(dimension, key);
  return (
    <span title={link.title || undefined}>
      <ShortLink {...link} />
      {link.deleted && <span className="text-muted"> (deleted)</span>}
    </span>
  );
}

/** The text by which an item sorts as it is shown. */
export function sortName(dimension: Dimension, { key, link }: TopItem): string {
  if (link) return `${link.domain}/${link.slug}`;
  return dimension === "country" ? countryName(key) : key;
}

export function totalOf({ verified, bot, human }: Pick<TopItem, "verified" | "bot" | "human">): number {
  return verified + bot + human;
}

/** The country database's licence asks for this wherever its results are shown. */
export function CountryCredit(): ReactNode {
  return (
    <a href="https://db-ip.com" rel="noreferrer" className="text-muted text-xs leading-6 hover:underline">
      IP geolocation by DB-IP
    </a>
  );
}
