import { blockKey } from "@/lib/agents/block-key";
import { addAgent, refreshAgent, removeAgent, updateAgent } from "@/lib/agents/change-agents";
import { getAgent, listAgents, listDirectoryFetches } from "@/lib/agents/read-agents";
import { route } from "../route";

export const agentRoutes = {
  listAgents: route("GET /agents", listAgents),
  addAgent: route("POST /agents", addAgent, { status: 201 }),
  getAgent: route("GET /agents/{id}", getAgent),
  updateAgent: route("PATCH /agents/{id}", updateAgent),
  removeAgent: route("DELETE /agents/{id}", removeAgent, { status: 204 }),
  refreshAgent: route("POST /agents/{id}/refresh", refreshAgent),
  listDirectoryFetches: route("GET /agents/{id}/fetches", listDirectoryFetches),
  blockKey: route("POST /agents/{id}/blocked-keys", blockKey, { status: 201 }),
};
