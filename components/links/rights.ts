import type { Actor } from "@/lib/operations/actor";
import { may } from "@/lib/operations/permissions";

/** Which controls to show. The operations check again. */
export type Rights = { mayEdit: boolean; mayDisable: boolean };

export function rightsOf(actor: Actor): Rights {
  return { mayEdit: may(actor, "links:write"), mayDisable: may(actor, "links:disable") };
}
