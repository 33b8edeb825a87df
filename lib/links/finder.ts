import type { RequestFacts } from "@/lib/base/http";
import type { ChangeFeed } from "@/lib/db/changes";
import type { Domain } from "@/lib/db/generated/client";
import type { Services } from "@/lib/operations/services";
import { loadDomains } from "./domains";
import { LinkStore } from "./link-store";
import { bestMatch, requestedSlug, spellingsOf } from "./match-slug";
import { slugProblem } from "./slug";
import type { Found, ServedDomain, ServedLink } from "./types";

/** Half of it is filled at the start, which is some 1.5 million links. Others are read when they are asked for. */
const MAX_CACHE_BYTES = 400 * 1024 * 1024;

export type LinkFinder = {
  /** A known link costs no query and no promise. Rejects as `unavailable` when only the database could tell. */
  find(request: Pick<RequestFacts, "target" | "headers">): Found | Promise<Found>;
  /** Settles once the links that existed at the start are in memory. */
  filled: Promise<void>;
  close(): void;
};

export async function createLinkFinder(
  services: Pick<Services, "db" | "settings">,
  changes: ChangeFeed,
  maxBytes = MAX_CACHE_BYTES,
): Promise<LinkFinder> {
  const store = new LinkStore(services.db, maxBytes);
  let hosts = await loadHosts(services);
  changes.subscribe("domain", async () => {
    hosts = await loadHosts(services);
  });
  changes.subscribe("link", async (keys) => {
    if (keys === "all") void store.fill();
    else await store.refresh(keys.flatMap((key) => key.split("\n")));
  });

  return {
    find({ target, headers: { host = "" } }) {
      const ours = hosts.byName.get(host) ?? hosts.byName.get(host.toLowerCase().replace(/\.(?=:|$)/, ""));
      const domain = ours ?? hosts.primary;
      const slug = requestedSlug(target);
      const found = { domain, hostIsOurs: ours !== undefined, slug, link: store.known(domain.id, slug) };
      if (found.link || slug === "") return found;
      return findLoosely(store, domain.id, slug).then((link) => ({ ...found, link }));
    },
    filled: store.fill(),
    close: () => store.stopFilling(),
  };
}

/** Memory cannot settle a near miss, because a link that fits better may have been created a moment ago. */
async function findLoosely(store: LinkStore, domainId: number, slug: string): Promise<ServedLink | undefined> {
  const spellings = spellingsOf(slug).filter((spelling) => !slugProblem(spelling));
  if (spellings.length === 0) return undefined;
  try {
    return bestMatch(spellings, await store.lookUp(domainId, spellings));
  } catch (error) {
    const known = spellings.map((spelling) => store.known(domainId, spelling)).find(Boolean);
    if (!known) throw error;
    return known;
  }
}

type Hosts = { primary: ServedDomain; byName: Map<string, ServedDomain> };

async function loadHosts(services: Pick<Services, "db" | "settings">): Promise<Hosts> {
  const domains = await loadDomains(services);
  const served = domains.map(toServedDomain);
  // Some clients and proxies spell out the default port.
  const withPort = served.map(
    (domain) => [`${domain.authority}:${domain.scheme === "https" ? 443 : 80}`, domain] as const,
  );
  const byName = new Map([...withPort, ...served.map((domain) => [domain.authority, domain] as const)]);
  return { primary: toServedDomain(domains[0]), byName };
}

function toServedDomain({ id, origin, host, rootRedirect, notFoundRedirect }: Domain): ServedDomain {
  return { id, origin, scheme: origin.slice(0, origin.indexOf(":")), authority: host, rootRedirect, notFoundRedirect };
}
