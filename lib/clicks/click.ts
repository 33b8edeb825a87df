import type { Audience, Tier } from "@/lib/base/vocabulary";

/** The stored facts of one visit. Unknown text is "", never null, so that it can be a rollup's key. */
export type Click = {
  timeMs: number;
  linkId: number;
  status: number;
  tier: Tier;
  audience: Audience;
  destination: string;
  /** The identity, only when verified. */
  agent: string;
  /** What the request merely said: a Signature-Agent identity, else the name of the bot in its user agent. */
  claimedAgent: string;
  outcome: string;
  /** Why the signature did not verify, or why an unsigned browser is counted as a bot. */
  reason: string;
  keyid: string;
  botKind: string;
  country: string;
  network: string;
  referrer: string;
  device: string;
  browser: string;
  os: string;
  userAgent: string;
  decision: string;
  observed: string;
  onBehalfOf: string;
};

/** A click as it waits in the journal, with the facts that ingest stores elsewhere. */
export type JournalledClick = Click & {
  spendsLimit: boolean;
  /** As much of a signed request as it takes to check it again, as one line of text. */
  signedRequest: string | undefined;
};

export type IngestedClick = JournalledClick & { id: number };
