import { z } from "zod";
import { defineOperation } from "@/lib/operations/operation";
import { toAgentView } from "./agent-view";
import { agentSchema, byIdSchema, fetchSchema, wholeList } from "./schemas";
import { loadAgents, requireAgent } from "./stored-agent";

export const listAgents = defineOperation({
  summary: "List the allowlist",
  permission: "agents:read",
  input: z.object({}),
  output: wholeList(agentSchema),
  run: async ({ db }) => ({ items: (await loadAgents(db.read, "all")).map(toAgentView), next: null }),
});

export const getAgent = defineOperation({
  summary: "Read an agent, with its keys and the health of its directory",
  permission: "agents:read",
  input: byIdSchema,
  output: agentSchema,
  run: async ({ db }, { id }) => toAgentView(await requireAgent(db.read, id)),
});

export const listDirectoryFetches = defineOperation({
  summary: "List the latest fetches of an agent's directory",
  permission: "agents:read",
  input: byIdSchema,
  output: wholeList(fetchSchema),
  async run({ db }, { id }) {
    await requireAgent(db.read, id);
    const fetches = await db.read.directoryFetch.findMany({
      where: { agentId: id },
      omit: { agentId: true },
      orderBy: { id: "desc" },
    });
    return { items: fetches.map((fetch) => ({ ...fetch, at: fetch.at.toISOString() })), next: null };
  },
});
