import type { RequestFacts } from "@/lib/base/http";
import type { Tier } from "@/lib/base/vocabulary";
import type { ServedDomain, ServedLink } from "@/lib/links/types";
import type { Verdict } from "@/lib/verification/types";
import type { Visitor } from "@/lib/visitors/types";

/** A request for a link, once it is known who is asking. */
export type Visit = {
  request: RequestFacts;
  domain: ServedDomain;
  link: ServedLink;
  visitor: Visitor;
  verdict: Verdict | undefined;
  tier: Tier;
  nowMs: number;
};

/** What every decision tells the click that records it. */
export type Decision = {
  /** What was done, as one word: "redirect", "preview", "blocked", "expired"… */
  kind: string;
  /** A 429 is counted, but gets no click. */
  status: number;
  /** Where the visitor was sent, without their own query; "" when nowhere. */
  destination: string;
  /** The refusal that a policy in observe mode would have made, or "". */
  observed: string;
  /** The end user or operator in a signed Forwarded field, or "". */
  onBehalfOf: string;
  spendsLimit: boolean;
};
