import type { Actor } from "@/lib/operations/actor";
import { createContext } from "@/lib/operations/context";
import type { Services } from "@/lib/operations/services";
import type { Route } from "./route";

/** One REST request, once its caller is known. */
export type Call = {
  services: Services;
  actor: Actor;
  request: Request;
  /** Added to the answer, whether the call succeeds or not. */
  responseHeaders: Headers;
};

export function callRoute({ services, actor }: Call, _name: string, route: Route, input: unknown): Promise<unknown> {
  return route.operation(createContext(services, actor), input as never);
}
