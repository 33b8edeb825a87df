import type { Answer, RequestFacts } from "@/lib/base/http";
import type { ChangeFeed } from "@/lib/db/changes";
import type { Services } from "@/lib/operations/services";
import { createEcho } from "./own/echo";
import { createForwardAuth } from "./own/forward-auth";
import { createProbe } from "./own/probe";
import type { VisitParts } from "./visit";

export type OwnPathHandler = (request: RequestFacts) => Answer | Promise<Answer>;

/** By the first segment after /.well-known/signpost/. */
export async function createOwnPaths(
  services: Services,
  parts: VisitParts,
  changes: ChangeFeed,
): Promise<Map<string, OwnPathHandler>> {
  return new Map([
    ["echo", createEcho(services, parts)],
    ["forward-auth", await createForwardAuth(services, parts, changes)],
    ["probe", await createProbe(services, parts, changes)],
  ]);
}
