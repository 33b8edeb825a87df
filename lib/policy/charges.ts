import type { Charge } from "@/lib/stores/bucket-types";
import { endUserKey } from "./forwarded";
import type { Treatment } from "./rulebook";
import type { Visit } from "./types";

const CLICK_LIMIT = "clicks";

/**
 * All that a visit spends, to be taken in one step. A click limit is a bucket that never refills, so a throttled
 * visit uses up no click, and a visit to a used-up link costs no point.
 */
export function chargesFor(visit: Visit, treatment: Treatment, endUser: string, linkIsActive: boolean): Charge[] {
  const { link, visitor } = visit;
  const { limit, endUserLimit, observing: observed } = treatment;
  const agent = payingAgent(visit);
  const charges: Charge[] = [];
  if (linkIsActive && link.maxClicks !== null) {
    charges.push({
      limit: { name: CLICK_LIMIT, reason: "used-up", budget: { points: link.maxClicks, seconds: Infinity } },
      key: String(link.id),
      cost: visitor.onlyLooking ? 0 : 1,
      spentAtLeast: link.clicksSpent,
    });
  }
  if (limit) charges.push({ limit, key: agent || visitor.addressKey, cost: 1, observed });
  if (endUserLimit && endUser)
    charges.push({ limit: endUserLimit, key: endUserKey(agent, endUser), cost: 1, observed });
  return charges;
}

/** The agent whose budget a visit spends, or "" when it spends its address's. */
export function payingAgent({ verdict }: Visit): string {
  return verdict?.outcome === "verified" && !verdict.repeated ? verdict.agent.identity : "";
}

export function isClickLimit({ limit }: Charge): boolean {
  return limit.name === CLICK_LIMIT;
}
