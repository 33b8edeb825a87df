import { invalidField } from "@/lib/base/errors";
import { announceChange } from "@/lib/db/changes";
import type { Domain } from "@/lib/db/generated/client";
import type { Services } from "@/lib/operations/services";

type Storage = Pick<Services, "db" | "settings">;
export type Domains = [primary: Domain, ...others: Domain[]];

/**
 * Moves the primary domain, with its links, to PUBLIC_URL. Only a server calls this: a command that is run
 * without that setting must not move anything.
 */
export function ensurePrimaryDomain({ db, settings }: Storage): Promise<Domain> {
  const { origin, host } = new URL(settings.publicUrl);
  return db.write(async (tx) => {
    const primary = await tx.domain.findFirst({ where: { isPrimary: true } });
    if (primary?.origin === origin) return primary;
    await announceChange(tx, "domain");
    const { id } = (await tx.domain.findUnique({ where: { host } })) ?? primary ?? {};
    await tx.domain.updateMany({ data: { isPrimary: false } });
    const data = { origin, host, isPrimary: true, removed: false };
    return id === undefined ? tx.domain.create({ data }) : tx.domain.update({ where: { id }, data });
  });
}

export async function loadDomains(storage: Storage): Promise<Domains> {
  const [primary, ...others] = await storage.db.read.domain.findMany({
    where: { removed: false },
    orderBy: [{ isPrimary: "desc" }, { host: "asc" }],
  });
  return [primary ?? (await ensurePrimaryDomain(storage)), ...others];
}

export async function primaryDomain(storage: Storage): Promise<Domain> {
  return (await loadDomains(storage))[0];
}

/** A host or an address as people write it, in any case or script; undefined when it is neither. */
export function parseHost(text: string): URL | undefined {
  const address = text.includes("://") ? text : `https://${text}`;
  return URL.canParse(address) ? new URL(address) : undefined;
}

export function findDomain(domains: Domain[], name: string): Domain | undefined {
  const host = parseHost(name)?.host;
  return domains.find((domain) => domain.host === host);
}

export function requireDomain(domains: Domains, name: string | undefined, field = "domain"): Domain {
  const domain = name === undefined ? domains[0] : findDomain(domains, name);
  if (!domain) throw invalidField(field, `“${name}” is not one of your domains. An admin can add it in the settings.`);
  return domain;
}
