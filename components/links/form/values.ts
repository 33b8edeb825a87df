import { Temporal } from "temporal-polyfill";
import type { Device } from "@/lib/base/vocabulary";
import type { LinkChanges, LinkFields } from "@/lib/links/link-schema";
import type { Rule } from "@/lib/links/types";
import { splitList, withScheme } from "../words";

export type RuleValues = Record<keyof Rule, string>;

/** A link as its form holds it: lists and times are text, and nothing is null but an empty number. */
export type LinkValues = Pick<LinkFields, "access" | "maxClicks" | "forwardQuery" | "disabled"> &
  Record<"url" | "slug" | "domain" | "title" | "notes" | "tags" | "startsAt" | "expiresAt" | "fallbackUrl", string> &
  Record<"agents" | "agentUrl" | "password", string> & {
    removePassword: boolean;
    rules: RuleValues[];
    split: { url: string; weight: number }[];
  };

export const EMPTY_RULE: RuleValues = { devices: "", systems: "", languages: "", countries: "", url: "" };

export function toValues(link: LinkFields & { domain: string }, timeZone: string): LinkValues {
  const { url, slug, domain, title, notes, access, maxClicks, forwardQuery, disabled } = link;
  const toWallTime = (time: string | null): string =>
    time ? Temporal.Instant.from(time).toZonedDateTimeISO(timeZone).toPlainDateTime().toString().slice(0, 16) : "";
  return {
    ...{ url, slug, domain, title, notes, access, maxClicks, forwardQuery, disabled },
    tags: link.tags.join(", "),
    startsAt: toWallTime(link.startsAt),
    expiresAt: toWallTime(link.expiresAt),
    fallbackUrl: link.fallbackUrl ?? "",
    agents: link.agents?.join("\n") ?? "",
    agentUrl: link.agentUrl ?? "",
    password: "",
    removePassword: false,
    rules: (link.rules ?? []).map((rule) => ({
      url: rule.url,
      devices: rule.devices?.join(", ") ?? "",
      systems: rule.systems?.join(", ") ?? "",
      languages: rule.languages?.join(", ") ?? "",
      countries: rule.countries?.join(", ") ?? "",
    })),
    split: link.split ?? [],
  };
}

const filled = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

export function toInput(values: LinkValues, timeZone: string): LinkChanges & { url: string } {
  const { removePassword, ...fields } = values;
  const toInstant = (wallTime: string): string | null =>
    wallTime ? Temporal.PlainDateTime.from(wallTime).toZonedDateTime(timeZone).toInstant().toString() : null;
  return {
    ...fields,
    url: withScheme(values.url),
    tags: splitList(values.tags),
    startsAt: toInstant(values.startsAt),
    expiresAt: toInstant(values.expiresAt),
    fallbackUrl: withScheme(values.fallbackUrl) || null,
    agents: filled(values.access === "verified" ? splitList(values.agents).map(withScheme) : []) ?? null,
    agentUrl: withScheme(values.agentUrl) || null,
    password: values.password || (removePassword ? null : undefined),
    rules: filled(values.rules.map(toRule)) ?? null,
    split: filled(values.split.map(({ url, weight }) => ({ url: withScheme(url), weight }))) ?? null,
  };
}

function toRule(rule: RuleValues): Rule {
  return {
    url: withScheme(rule.url),
    devices: filled(splitList(rule.devices) as Device[]),
    systems: filled(splitList(rule.systems)),
    languages: filled(splitList(rule.languages)),
    countries: filled(splitList(rule.countries)),
  };
}

/** Saving only what was edited keeps a colleague's change to another field, and the seconds of an untouched time. */
export function differences(before: LinkChanges, after: LinkChanges): LinkChanges {
  const names = Object.keys(after) as (keyof LinkChanges)[];
  const changed = names.filter((name) => JSON.stringify(before[name]) !== JSON.stringify(after[name]));
  return Object.fromEntries(changed.map((name) => [name, after[name]]));
}
