import type { Answer, RequestFacts } from "@/lib/base/http";
import type { Services } from "@/lib/operations/services";
import type { VisitParts } from "./visit";

export type OwnPathHandler = (request: RequestFacts) => Answer | Promise<Answer>;

/** By the first segment after /.well-known/signpost/. */
export function createOwnPaths(_services: Services, _parts: VisitParts): Map<string, OwnPathHandler> {
  return new Map([]);
}
