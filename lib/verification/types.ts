export const INVALID_REASONS = [
  "malformed",
  "missing-coverage",
  "bad-signature",
  "wrong-authority",
  "not-yet-valid",
  "expired",
  "too-old",
  "lifetime-too-long",
  "replayed",
  "key-expired",
  "key-blocked",
  "test-key",
] as const;
export const UNVERIFIED_REASONS = ["unknown-agent", "unknown-key", "directory-unavailable", "unsupported"] as const;
export type Reason = (typeof INVALID_REASONS)[number] | (typeof UNVERIFIED_REASONS)[number];

export type VerifiedAgent = { id: number; identity: string; kind: "direct" | "intermediary" };

export type Verified = {
  outcome: "verified";
  agent: VerifiedAgent;
  keyid: string;
  /** False when the signature could be a copy, or the nonce store could not say. */
  opensGates: boolean;
  /** A repeat of a signature with no nonce: it spends its address's claimed budget, not the agent's. */
  repeated: boolean;
  /** The Forwarded field, only when the signature covers it. */
  signedForwarded: string | undefined;
};

export type NotVerified = {
  outcome: "invalid" | "unverified";
  reason: Reason;
  /** The identity that Signature-Agent named, or "". */
  claimedAgent: string;
  keyid: string;
};

/** The result of checking a request's Web Bot Auth signatures. A request without any has no verdict. */
export type Verdict = Verified | NotVerified;
