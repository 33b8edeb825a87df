import { announceChange } from "@/lib/db/changes";
import type { Reader, Transaction } from "@/lib/db/database";
import type { LinkAddresses } from "./rulebook";
import type { Policies } from "./schema";
import { DEFAULT_TIERS } from "./terms";

export const POLICY_TOPIC = "policy";

export type StoredPolicies = { policies: Policies; linkAddresses: LinkAddresses };

export async function loadPolicies(reader: Reader): Promise<StoredPolicies> {
  const row = await reader.policy.findUnique({ where: { id: 1 }, omit: { id: true } });
  return (
    (row as StoredPolicies | null) ?? { policies: { tiers: DEFAULT_TIERS, agents: {}, links: {} }, linkAddresses: {} }
  );
}

export async function storePolicies(tx: Transaction, stored: StoredPolicies): Promise<void> {
  await tx.policy.upsert({ where: { id: 1 }, create: { id: 1, ...stored }, update: stored });
  await announceChange(tx, POLICY_TOPIC);
}
