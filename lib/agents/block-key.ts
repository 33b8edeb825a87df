import { announceChange } from "@/lib/db/changes";
import { recordAudit } from "@/lib/operations/audit";
import { defineOperation } from "@/lib/operations/operation";
import { toBlockedKeyView } from "./agent-view";
import { blockedKeySchema, byIdSchema, keyidSchema } from "./schemas";
import { AGENT_TOPIC, publishedKeys, requireAgent, type StoredAgent } from "./stored-agent";

/** Both names of the key that `keyid` selects, whether the directory lists it, or did when it was blocked. */
export function namesOfKey(agent: StoredAgent, keyid: string): { keyid: string; kid: string | null } {
  const listed = (publishedKeys(agent) ?? []).map(({ thumbprint, kid }) => ({ keyid: thumbprint, kid }));
  const keys = [...listed, ...agent.blockedKeys];
  const key = keys.find((each) => each.keyid === keyid) ?? keys.find((each) => each.kid === keyid);
  return { keyid: key?.keyid ?? keyid, kid: key?.kid ?? null };
}

export const blockKey = defineOperation({
  summary: "Block one key of an agent, for good",
  permission: "agents:write",
  input: byIdSchema.extend({ keyid: keyidSchema.describe("The key's thumbprint, or its kid.") }),
  output: blockedKeySchema,
  run: ({ db, actor }, { id, keyid }) =>
    db.write(async (tx) => {
      const agent = await requireAgent(tx, id);
      const names = namesOfKey(agent, keyid);
      const already = agent.blockedKeys.find((key) => key.keyid === names.keyid);
      if (already) return toBlockedKeyView(already);
      const blocked = await tx.blockedKey.create({ data: { identity: agent.identity, ...names } });
      await recordAudit(tx, actor, { action: "agent.key-blocked", target: agent.identity, after: { id, ...names } });
      await announceChange(tx, AGENT_TOPIC, agent.identity);
      return toBlockedKeyView(blocked);
    }),
});
