import { AppError } from "@/lib/base/errors";
import type { Reader } from "@/lib/db/database";
import type { Agent, BlockedKey } from "@/lib/db/generated/client";
import type { PublishedKey } from "./key-set";

export const AGENT_TOPIC = "agent";

export type StoredAgent = Agent & { blockedKeys: BlockedKey[] };

export function publishedKeys({ keys }: Pick<Agent, "keys">): PublishedKey[] | undefined {
  return (keys as PublishedKey[] | null) ?? undefined;
}

/** The agents with these identities, or all. */
export async function loadAgents(db: Reader, identities: string[] | "all"): Promise<StoredAgent[]> {
  const where = identities === "all" ? {} : { identity: { in: identities } };
  const agents = await db.agent.findMany({ where, orderBy: { name: "asc" } });
  const blocked = await db.blockedKey.findMany({ where, orderBy: { blockedAt: "desc" } });
  return agents.map((agent) => ({ ...agent, blockedKeys: blocked.filter((key) => key.identity === agent.identity) }));
}

export async function requireAgent(db: Reader, id: number): Promise<StoredAgent> {
  const found = await db.agent.findUnique({ where: { id }, select: { identity: true } });
  const [agent] = found ? await loadAgents(db, [found.identity]) : [];
  if (!agent) throw new AppError("not-found", `There is no agent ${id} on the allowlist.`);
  return agent;
}

export function blockedKeyids({ blockedKeys }: StoredAgent): Set<string> {
  return new Set(blockedKeys.map(({ keyid }) => keyid));
}
