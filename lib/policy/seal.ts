import { createHmac } from "node:crypto";

/** A keyed digest of some facts, in base64url. The purpose comes first, so that no digest serves another. */
export type Seal = (purpose: string, ...facts: (string | number)[]) => string;

export function createSeal(secret: string): Seal {
  return (...parts) => createHmac("sha256", secret).update(JSON.stringify(parts)).digest("base64url");
}
