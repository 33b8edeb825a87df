import { agentOfEndUser } from "../forwarded";
import type { Rulebook } from "../rulebook";
import type { Policies } from "../schema";
import type { Finding, Who } from "./schema";
import type { Pool } from "./sketch";
import type { Demand, Visits } from "./stored-sketches";
import { throttledByMinute } from "./throttling";

/** Visitors whom every policy treats alike. */
export type Crowd = Who & { visits: number };

export type History = {
  crowds: Crowd[];
  /** For each link with an override: the part of `crowds` that visited it. */
  crowdsAt: Map<string, Crowd[]>;
  demand: Record<Pool, Demand>;
};

export type Refusal = Who & Pick<Finding, "refusal" | "observed"> & { visits: number };

/** What the gates would have refused. Amounts add up by visitor: at a link with an override, the rule is swapped. */
export function* refusalsAtGates(rules: Rulebook, links: Policies["links"], history: History): Generator<Refusal> {
  function* refuse({ visits, ...who }: Crowd, sign: number, link?: Policies["links"][string]): Generator<Refusal> {
    const { stated, observing } = rules.treatment(who.tier, who.name, link);
    if (stated === "allow") return;
    yield {
      ...who,
      refusal: stated === "block" ? "blocked" : "challenged",
      observed: observing,
      visits: sign * visits,
    };
  }

  for (const crowd of history.crowds) yield* refuse(crowd, 1);
  for (const [id, override] of Object.entries(links)) {
    for (const crowd of history.crowdsAt.get(id) ?? []) {
      yield* refuse(crowd, -1);
      yield* refuse(crowd, 1, override);
    }
  }
}

/** What the budgets would have refused. A visit refused as its end user's costs the agent nothing. */
export function refusalsByBudgets(rules: Rulebook, { demand }: History): Refusal[] {
  const refusals: Refusal[] = [];
  const ofAgents = new Map([...demand.verified].map(([agent, visits]) => [agent, new Map(visits)]));

  function throttle(who: Who, agent: string, visits: Visits): Visits {
    const treatment = rules.treatment(who.tier, agent, undefined);
    const limit = who.kind === "end-user" ? treatment.endUserLimit : treatment.limit;
    const refused = limit && treatment.stated !== "block" ? throttledByMinute(visits, limit.budget) : [];
    const total = refused.reduce((sum, [, count]) => sum + count, 0);
    if (total > 0) refusals.push({ ...who, refusal: "throttled", observed: treatment.observing, visits: total });
    return refused;
  }

  for (const [name, visits] of demand.endUser) {
    const agent = agentOfEndUser(name);
    const ofAgent = ofAgents.get(agent);
    for (const [minute, refused] of throttle({ tier: "verified", kind: "end-user", name }, agent, visits)) {
      if (ofAgent?.has(minute)) ofAgent.set(minute, Math.max(0, (ofAgent.get(minute) ?? 0) - refused));
    }
  }
  for (const [name, visits] of ofAgents) throttle({ tier: "verified", kind: "agent", name }, name, [...visits]);
  for (const tier of ["claimed", "unsigned"] as const) {
    for (const [name, visits] of demand[tier]) throttle({ tier, kind: "network", name }, "", visits);
  }
  return refusals;
}
