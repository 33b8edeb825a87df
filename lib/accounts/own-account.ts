import type { Prisma } from "@/lib/db/generated/client";
import type { Actor } from "@/lib/operations/actor";

/** Matches the actor's account, unless the actor is a key that was given less than that account's role. */
export function ownAccount({ id, role }: Actor): Prisma.UserWhereInput {
  return { id, role };
}
