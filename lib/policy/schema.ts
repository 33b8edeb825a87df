import { z } from "zod";
import { TIERS, type Tier } from "@/lib/base/vocabulary";

/** From the most lenient to the strictest. */
const ACTIONS = ["allow", "challenge", "block"] as const;
export type Action = (typeof ACTIONS)[number];

export function isStricter(action: Action, than: Action): boolean {
  return ACTIONS.indexOf(action) > ACTIONS.indexOf(than);
}

/** For agents, and again for links. */
export const MAX_OVERRIDES = 500;

const POINTS = "Give a whole number of points from 1 to 1,000,000,000.";
const SECONDS = "Give a whole number of seconds from 1 to 2,592,000 (30 days).";

export const budgetSchema = z
  .strictObject({
    points: z.int(POINTS).min(1, POINTS).max(1_000_000_000, POINTS),
    seconds: z.int(SECONDS).min(1, SECONDS).max(2_592_000, SECONDS),
  })
  .describe("A token bucket that holds `points` and refills over `seconds`. A redirect costs one point.");

const actionSchema = z.enum(ACTIONS);

export const tierPolicySchema = z.strictObject({
  action: actionSchema,
  mode: z.enum(["enforce", "observe"]).describe("`observe` records what would have been refused, and refuses nobody."),
  budget: budgetSchema.nullable().describe("For each verified agent, or each address. Null is no limit."),
  endUserBudget: budgetSchema.nullable().describe("For each end user of an intermediary. Verified tier only."),
});
export type TierPolicy = z.infer<typeof tierPolicySchema>;

/** Its budgets cannot be null: identity raises a budget, and never removes one. */
export const agentOverrideSchema = tierPolicySchema
  .extend({ budget: budgetSchema, endUserBudget: budgetSchema })
  .partial()
  .describe("What is left out follows the verified tier.");
export type AgentOverride = z.infer<typeof agentOverrideSchema>;

export const linkOverrideSchema = z.partialRecord(z.enum(TIERS), actionSchema).describe("An action for each tier.");
export type LinkOverride = z.infer<typeof linkOverrideSchema>;

const linkIdSchema = z.string().regex(/^[1-9]\d{0,8}$/, "Name a link by its id.");

export const policiesSchema = z.object({
  tiers: z.record(z.enum(TIERS), tierPolicySchema),
  agents: z.record(z.string(), agentOverrideSchema).describe("By the agent's identity."),
  links: z.record(linkIdSchema, linkOverrideSchema).describe("By the link's id."),
});
export type Policies = z.infer<typeof policiesSchema>;

export const changesSchema = z
  .strictObject({
    tiers: z.partialRecord(z.enum(TIERS), tierPolicySchema.partial()).describe("Only the fields given change."),
    agents: z.record(z.string(), agentOverrideSchema.nullable()).describe("By identity. Replaced whole; null removes."),
    links: z.record(linkIdSchema, linkOverrideSchema.nullable()).describe("By id. Replaced whole; null removes."),
  })
  .partial();
export type Changes = z.infer<typeof changesSchema>;

function allowEachMinute(points: number, endUserPoints?: number): TierPolicy {
  const endUserBudget = endUserPoints ? { points: endUserPoints, seconds: 60 } : null;
  return { action: "allow", mode: "enforce", budget: { points, seconds: 60 }, endUserBudget };
}

export const DEFAULT_TIERS: Record<Tier, TierPolicy> = {
  verified: allowEachMinute(60_000, 600),
  claimed: allowEachMinute(600),
  unsigned: allowEachMinute(6000),
};
