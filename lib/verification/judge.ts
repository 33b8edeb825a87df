import { signatureBase } from "./base";
import { claimOf } from "./claim";
import { checkDigest } from "./digest";
import { type Failure, fail, isFailure } from "./failure";
import { checkTime, isWithinDates } from "./time";
import { ALGORITHMS, type Key, type Message, type Signature, type Signer, type Trust } from "./types";

/** A signature that holds. Whether it has been used before is for the caller to ask. */
export type Proof<Agent extends Signer = Signer> = { signature: Signature; agent: Agent; base: string };

function checkCoverage({ coverage: { names } }: Signature): Failure | undefined {
  if (!names.has("@authority") && !names.has("@target-uri")) {
    return fail(
      "coverage",
      "missing-coverage",
      "It covers neither @authority nor @target-uri, so it would fit any site.",
    );
  }
  if (!names.has("signature-agent")) return fail("coverage", "missing-coverage", "It does not cover Signature-Agent.");
  return undefined;
}

/** Keys are looked up within one agent, never by keyid alone (draft §5.4). */
function selectKey({ keyid, alg }: Signature, agent: Signer, nowMs: number): Key | Failure {
  if (alg !== undefined && !ALGORITHMS.some((known) => known === alg)) {
    return fail("key", "unsupported", `The algorithm ${alg} is not accepted.`);
  }
  const key = agent.keys?.get(keyid);
  if (key ? key.blocked : agent.blockedKeyids.has(keyid))
    return fail("key", "key-blocked", "This key has been blocked.");
  if (!agent.keys)
    return fail("key", "directory-unavailable", "The agent's directory has never been fetched successfully.");
  if (!key) return fail("key", "unknown-key", "The agent's directory has no key with this keyid.");
  if (key.compromised) return fail("key", "test-key", "The private half of this key is public.");
  if (!isWithinDates(key, nowMs))
    return fail("key", "key-expired", "The key is outside the dates that its directory gives it.");
  return key;
}

function checkSignature({ alg, value }: Signature, base: string, key: Key, message: Message): Failure | undefined {
  for (const algorithm of key.algorithms) {
    if ((alg === undefined || alg === algorithm) && key.verify(algorithm, base, value)) return undefined;
  }
  if (!message.hostIsOurs) {
    return fail(
      "signature",
      "wrong-authority",
      `It does not match, and the request was sent to another host than ${message.authority}.`,
    );
  }
  const fitsKey = alg === undefined || key.algorithms.some((algorithm) => algorithm === alg);
  const detail = fitsKey
    ? "It was not made by this key over this base."
    : `It says ${alg}, but the key is for ${key.algorithms.join(" or ")}.`;
  return fail("signature", "bad-signature", detail);
}

/** Runs the checks of one signature, cheapest first, and stops at the first that fails. */
export function judge<Agent extends Signer>(
  signature: Signature,
  message: Message,
  trust: Trust<Agent>,
  nowMs: number,
): Proof<Agent> | Failure {
  const claim = checkCoverage(signature) ?? claimOf(signature, message.fields);
  if (isFailure(claim)) return claim;
  const agent = trust.agentFor(claim.identity);
  if (!agent) return fail("agent", "unknown-agent", `${claim.identity} is not on the allowlist.`);
  const key = checkTime(signature, agent, nowMs) ?? selectKey(signature, agent, nowMs);
  if (isFailure(key)) return key;
  const base = signatureBase(signature, message);
  if (isFailure(base)) return base;
  return (
    checkSignature(signature, base, key, message) ??
    checkDigest(signature, message, trust.hash) ?? { signature, agent, base }
  );
}
