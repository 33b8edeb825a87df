import { AppError } from "@/lib/base/errors";
import type { Transaction } from "@/lib/db/database";
import type { Actor } from "@/lib/operations/actor";
import { may } from "@/lib/operations/permissions";
import type { StoredLink } from "./link-view";

/** A link that security or an admin disables for someone else stays so until one of them enables it. */
export async function trackTakedown(
  tx: Transaction,
  actor: Actor,
  links: StoredLink[],
  disabled: boolean | undefined,
): Promise<void> {
  if (disabled === undefined) return;
  if (may(actor, "security:write")) {
    const ids = links.filter((link) => !disabled || link.ownerId !== actor.id).map((link) => link.id);
    await tx.link.updateMany({ where: { id: { in: ids } }, data: { takenDown: disabled } });
    return;
  }
  const held = disabled ? undefined : links.find((link) => link.takenDown);
  if (held)
    throw new AppError("forbidden", `“${held.slug}” was disabled by security or an admin. Ask them to enable it.`);
}
