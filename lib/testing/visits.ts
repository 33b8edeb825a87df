// Visits to the policy and its answers, with the verdict given: signatures are tested where they are checked.
import { solveChallenge } from "altcha-lib";
import { deriveKey } from "altcha-lib/algorithms/pbkdf2";
import { onTestFinished } from "vitest";
import { openChangeFeed } from "@/lib/db/changes";
import { changePolicies } from "@/lib/policy/change-policies";
import { createPolicy } from "@/lib/policy/policy";
import { toAnswer } from "@/lib/redirect/answer";
import { createTestContext, TEST_ORIGIN } from "./context";

export const SECRET_URL = "https://example.com/destination";
export const AGENT = "https://agent.example";

export const DOMAIN = {
  id: 1,
  origin: TEST_ORIGIN,
  scheme: "https",
  authority: new URL(TEST_ORIGIN).host,
  rootRedirect: null,
  notFoundRedirect: null,
};

const NULLS = "startsAtMs expiresAtMs fallbackUrl maxClicks passwordHash agents agentUrl rules split".split(" ");
const LINK = {
  ...{ id: 1, slug: "menu", title: "", url: SECRET_URL, access: "public" },
  ...{ disabled: false, clicksSpent: 0, forwardQuery: true },
  ...Object.fromEntries(NULLS.map((name) => [name, null])),
};
const PERSON = { addressKey: "192.0.2.1", userAgent: "Browser", botKind: "", onlyLooking: false, os: "", country: "" };

export const asClaimed = { tier: "claimed", visitor: { botKind: "crawler" } };

export function asAgent({ identity = AGENT, kind = "direct", ...facts } = {}) {
  const agent = { id: 1, identity, kind };
  return { tier: "verified", verdict: { outcome: "verified", agent, opensGates: true, repeated: false, ...facts } };
}

export function leaks({ headers, body }): boolean {
  return JSON.stringify([headers, body]).includes("example.com/destination");
}

/** The form that answers the challenge in a problem document. */
export async function solve({ body }) {
  const { challenge } = JSON.parse(body);
  return { altcha: btoa(JSON.stringify({ challenge, solution: await solveChallenge({ challenge, deriveKey }) })) };
}

/** One node's policy, on a new database unless a context is given. */
export async function openPolicy(given?) {
  const context = given ?? (await createTestContext());
  const feed = await openChangeFeed(context.db);
  const policy = await createPolicy(context, feed);
  let closing: Promise<void> | undefined;
  const close = () => (closing ??= policy.close());
  onTestFinished(close);
  const startedMs = Date.now();

  async function visit({ link, visitor, headers = {}, target = "/menu", form, afterMs = 0, ...who } = {}) {
    const body = form && Buffer.from(new URLSearchParams(form).toString());
    const facts = {
      request: { method: form ? "POST" : "GET", target, headers, peerAddress: "127.0.0.1", body },
      domain: DOMAIN,
      link: { ...LINK, ...link },
      visitor: { ...PERSON, ...visitor },
      tier: "unsigned",
      nowMs: startedMs + afterMs,
      ...who,
    };
    const ruling = await policy.decide(facts);
    return { ...toAnswer(ruling, facts), kind: ruling.kind, ruling };
  }

  return {
    context,
    visit,
    close,
    /** Sends visits all at once, and counts how they ended. */
    async crowd(count, optionsFor) {
      const answers = await Promise.all(Array.from({ length: count }, (_, n) => visit(optionsFor(n))));
      return answers.reduce((kinds, { kind }) => Object.assign(kinds, { [kind]: (kinds[kind] ?? 0) + 1 }), {});
    },
    async change(changes) {
      await changePolicies(context, changes);
      await feed.poll();
    },
  };
}

/** An agent on the allowlist whose directory is never fetched. */
export function listAgent({ db }, identity = AGENT) {
  return db.write((tx) =>
    tx.agent.create({
      data: { identity, url: identity, name: identity, kind: "direct", replay: "strict", maxAgeSeconds: 300 },
    }),
  );
}
