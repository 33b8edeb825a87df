import { signatureBase } from "./base";
import { namedIdentity } from "./claim";
import { type Failure, isFailure, STEPS, type Step } from "./failure";
import { judge } from "./judge";
import { readSignatures } from "./signatures";
import type { Message, Reason, Signature, Trust, Verdict } from "./types";
import { outcomeOf } from "./verdict";

export type StepReport = { name: Step; status: "passed" | "failed" | "skipped"; detail: string };

export type Explanation = {
  label: string | null;
  agent: string | null;
  keyid: string | null;
  outcome: Verdict["outcome"];
  reason: Reason | null;
  /** Given whenever it can be built, even if an earlier step failed. */
  base: string | null;
  steps: StepReport[];
};

function describePassed(
  { label, coverage, created, expires, keyid, alg }: Signature,
  agent: string,
  nowMs: number,
): Record<Step, string> {
  const age = Math.floor(nowMs / 1000) - created;
  return {
    headers: `The signature ${label} is tagged web-bot-auth, and has created, expires and keyid.`,
    coverage: `It covers ${coverage.text}.`,
    agent: `It names ${agent}.`,
    time: `It was created ${Math.abs(age)} s ${age < 0 ? "later" : "earlier"}, and lasts ${expires - created} s.`,
    key: `The key ${keyid} is listed, and may be used.`,
    base: "The request has everything that is covered.",
    signature: `That key made this ${alg ? `${alg} ` : ""}signature over the base.`,
    digest: coverage.names.has("content-digest") ? "The body matches Content-Digest." : "The body is not covered.",
  };
}

function reportSteps(failure: Failure | undefined, passed: Partial<Record<Step, string>>): StepReport[] {
  const failedAt = failure ? STEPS.indexOf(failure.step) : STEPS.length;
  return STEPS.map((name, index) => {
    if (index < failedAt) return { name, status: "passed", detail: passed[name] ?? "" };
    return failure && index === failedAt
      ? { name, status: "failed", detail: failure.detail }
      : { name, status: "skipped", detail: "" };
  });
}

function explainSignature(read: Signature | Failure, message: Message, trust: Trust, nowMs: number): Explanation {
  const signature = isFailure(read) ? undefined : read;
  const result = signature ? judge(signature, message, trust, nowMs) : read;
  const failure = isFailure(result) ? result : undefined;
  const agent = namedIdentity(signature, message.fields);
  const base = signature && signatureBase(signature, message);
  return {
    label: signature?.label ?? null,
    agent: agent || null,
    keyid: signature?.keyid ?? null,
    outcome: failure ? outcomeOf(failure.reason) : "verified",
    reason: failure?.reason ?? null,
    base: typeof base === "string" ? base : null,
    steps: reportSteps(failure, signature ? describePassed(signature, agent, nowMs) : {}),
  };
}

/** What `judge` makes of each signature of a request, step by step. */
export function explain(message: Message, trust: Trust, nowMs: number): Explanation[] {
  return readSignatures(message.fields).map((signature) => explainSignature(signature, message, trust, nowMs));
}
