import { namedIdentity } from "./claim";
import type { Failure } from "./failure";
import { type Fields, type NotVerified, type Reason, type Signature, UNVERIFIED_REASONS, type Verdict } from "./types";

const LONGEST_KEYID = 200;

export function outcomeOf(reason: Reason): NotVerified["outcome"] {
  return UNVERIFIED_REASONS.some((each) => each === reason) ? "unverified" : "invalid";
}

export function notVerified({ reason }: Failure, signature: Signature | undefined, fields: Fields): NotVerified {
  const keyid = signature?.keyid.slice(0, LONGEST_KEYID) ?? "";
  return { outcome: outcomeOf(reason), reason, claimedAgent: namedIdentity(signature, fields), keyid };
}

type Ranked = { outcome: Verdict["outcome"]; reason?: Reason | null; opensGates?: boolean; repeated?: boolean };

function rank(result: Ranked): number {
  if (result.reason) return result.reason === "unknown-agent" ? 0 : 1;
  return result.opensGates ? 4 : result.repeated ? 2 : 3;
}

/** Of several signatures, the first that proves most. Among failures, a recognised agent's says more than a stranger's. */
export function strongest<Result extends Ranked>(results: Result[]): Result {
  return results.reduce((best, result) => (rank(result) > rank(best) ? result : best));
}
