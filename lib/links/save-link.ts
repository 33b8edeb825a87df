import { invalidField } from "@/lib/base/errors";
import type { Transaction } from "@/lib/db/database";
import { sql } from "@/lib/db/sql";
import { recordAudit } from "@/lib/operations/audit";
import type { Context } from "@/lib/operations/context";
import { defineOperation } from "@/lib/operations/operation";
import { requirePermission } from "@/lib/operations/permissions";
import { announceLinks, readOccupancy, requireFreeAddress, retireAddresses } from "./addresses";
import { type Domains, loadDomains, requireDomain } from "./domains";
import { addTags, insertLinks } from "./insert-links";
import { toColumns, toFields } from "./link-columns";
import { idSchema, LINK_DEFAULTS, type LinkFields, linkChangesSchema, linkSchema, newLinkSchema } from "./link-schema";
import { requireLiveLinks, toLinkView, viewLink } from "./link-view";
import { type Hop, LoopFinder } from "./loops";
import { hashLinkPassword } from "./password";
import { randomSlug } from "./slug";
import { trackTakedown } from "./takedown";

export const createLink = defineOperation({
  summary: "Create a link",
  permission: "links:write",
  input: newLinkSchema,
  output: linkSchema,
  async run(context, { domain, password, ...given }) {
    const { db, actor } = context;
    const domains = await loadDomains(context);
    const domainId = requireDomain(domains, domain).id;
    const passwordHash = password && (await hashLinkPassword(password));
    return db.write(async (tx) => {
      const slug = given.slug ?? (await freeRandomSlug(context, tx, domainId));
      const link = { ...LINK_DEFAULTS, ...withoutUndefined(given), url: given.url, slug, domainId };
      await requireFreeAddress(tx, db.provider, actor, link);
      await checkLink(context, tx, domains, link);
      const [id = 0] = await insertLinks(tx, db.provider, [{ ...link, passwordHash, ownerId: actor.id }]);
      const after = await viewLink(tx, actor, id);
      await recordAudit(tx, actor, { action: "link.created", target: after.shortUrl, after });
      return after;
    });
  },
});

export const updateLink = defineOperation({
  summary: "Change a link",
  description: "Fields that are left out stay as they are. The security role may change `disabled` only.",
  permission: "links:disable",
  input: linkChangesSchema.extend({ id: idSchema }),
  output: linkSchema,
  async run(context, { id, ...changes }) {
    const { db, actor } = context;
    requireRightToChange(context, changes);
    const { domain, password, ...given } = changes;
    const domains = await loadDomains(context);
    const passwordHash = password && (await hashLinkPassword(password));
    return db.write(async (tx) => {
      const [stored] = await requireLiveLinks(tx, actor, [id]);
      const domainId = domain === undefined ? stored.domainId : requireDomain(domains, domain).id;
      const link = { ...toFields(stored), ...withoutUndefined(given), domainId, id };
      if (link.slug !== stored.slug || domainId !== stored.domainId) {
        await requireFreeAddress(tx, db.provider, actor, link);
        await retireAddresses(tx, sql`"id" = ${id}`);
      }
      if (!isOnlyDisabling(changes)) await checkLink(context, tx, domains, link);
      if (link.disabled !== stored.disabled || isOnlyDisabling(changes))
        await trackTakedown(tx, actor, [stored], link.disabled);
      await tx.link.update({ where: { id }, data: { ...toColumns(link), domainId, passwordHash } });
      if (given.tags) await replaceTags(context, tx, new Map([[id, given.tags]]));
      await announceLinks(tx, [stored, link]);
      const after = await viewLink(tx, actor, id);
      const audited = password ? { ...after, passwordChanged: true } : after;
      await recordAudit(tx, actor, {
        action: "link.updated",
        target: after.shortUrl,
        before: toLinkView(stored),
        after: audited,
      });
      return after;
    });
  },
});

export function requireRightToChange({ actor }: Context, changes: object): void {
  if (!isOnlyDisabling(changes)) requirePermission(actor, "links:write");
}

function isOnlyDisabling(changes: object): boolean {
  return Object.keys(withoutUndefined(changes)).join() === "disabled";
}

export async function replaceTags({ db }: Context, tx: Transaction, tagsById: Map<number, string[]>): Promise<void> {
  await tx.linkTag.deleteMany({ where: { linkId: { in: [...tagsById.keys()] } } });
  await addTags(tx, db.provider, tagsById);
}

async function checkLink({ db }: Context, tx: Transaction, domains: Domains, link: LinkFields & Hop): Promise<void> {
  if (link.startsAt && link.expiresAt && Date.parse(link.expiresAt) <= Date.parse(link.startsAt)) {
    throw invalidField("expiresAt", "The link must expire after it starts.");
  }
  if (link.agents && link.access !== "verified") {
    throw invalidField(
      "agents",
      "Naming agents restricts nothing unless access is “verified”. Set that, or clear them.",
    );
  }
  const loop = await new LoopFinder(db.provider, domains).check(tx, link);
  if (loop) throw invalidField(loop.field, loop.message);
}

async function freeRandomSlug({ db, actor }: Context, tx: Transaction, domainId: number): Promise<string> {
  for (;;) {
    const slug = randomSlug();
    const occupancy = await readOccupancy(tx, db.provider, actor, [slug]);
    if (!occupancy.problemAt({ domainId, slug })) return slug;
  }
}

function withoutUndefined<Fields extends object>(fields: Fields): Partial<Fields> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<Fields>;
}
