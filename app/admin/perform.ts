"use server";

import { refresh } from "next/cache";
import { describeError, type Problem } from "@/lib/api/problem";
import type { Route } from "@/lib/api/route";
import { type Routes, routes } from "@/lib/api/routes";
import { AppError } from "@/lib/base/errors";
import { sessionContext } from "./page-context";

type Input<Name extends keyof Routes> = Parameters<Routes[Name]["operation"]>[1];
type Output<Name extends keyof Routes> = Awaited<ReturnType<Routes[Name]["operation"]>>;
type Result<Data> = { ok: true; data: Data } | { ok: false; problem: Problem };

/** The dashboard's one server action: any operation of the API, as the signed-in person. */
export async function perform<Name extends keyof Routes>(
  name: Name,
  input: Input<Name>,
): Promise<Result<Output<Name>>> {
  try {
    const context = await sessionContext();
    if (!context)
      throw new AppError("unauthenticated", "Your session has ended. Sign in again in another tab, then retry.");
    if (!Object.hasOwn(routes, name)) throw new AppError("not-found", "There is no such operation. Reload the page.");
    const { method, operation }: Route = routes[name];
    const data = (await operation(context, input as never)) as Output<Name>;
    if (method !== "GET") refresh();
    return { ok: true, data };
  } catch (error) {
    return { ok: false, problem: describeError(error).problem };
  }
}
