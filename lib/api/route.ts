import { downloadSchema } from "@/lib/operations/download";
import type { AnyOperation } from "@/lib/operations/operation";

export const API_PREFIX = "/api/v1";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

export type Route<Operation extends AnyOperation = AnyOperation> = {
  method: Method;
  /** Under /api/v1. A `{name}` in it is a field of the operation's input. */
  path: `/${string}`;
  status: number;
  operation: Operation;
};

export function route<Operation extends AnyOperation>(
  call: `${Method} /${string}`,
  operation: Operation,
  { status = 200 }: { status?: number } = {},
): Route<Operation> {
  const [method, path] = call.split(" ") as [Method, `/${string}`];
  return { method, path, status, operation };
}

export function takesFile({ operation }: Route): boolean {
  const { input } = operation.definition;
  return "shape" in input && "file" in (input.shape as object);
}

export function givesFile({ operation }: Route): boolean {
  return operation.definition.output === downloadSchema;
}
