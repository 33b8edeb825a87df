import type { Challenge } from "altcha-lib/types";
import type { Receipt } from "@/lib/stores/bucket-types";
import type { Form } from "./form";
import { type Format, formatOf } from "./format";
import type { Decision, Visit } from "./types";

/** Every way in which a visit can end. A click stores the word as its decision. */
export const STATUS_OF = {
  redirect: 302,
  fallback: 302,
  described: 200,
  preview: 200,
  blocked: 403,
  challenged: 403,
  "signature-required": 403,
  "agent-not-named": 403,
  "password-required": 403,
  "wrong-password": 403,
  disabled: 410,
  "not-started": 410,
  expired: 410,
  "used-up": 410,
  throttled: 429,
  unavailable: 503,
} as const;
export type Kind = keyof typeof STATUS_OF;

/** A decision, with all that its answer needs. It is filled in step by step, and closed by `conclude`. */
export type Ruling = Decision & {
  kind: Kind;
  format: Format | undefined;
  /** A signature would have changed the treatment. */
  invitesSignature: boolean;
  /** Present when the budgets are to be announced. */
  receipt: Receipt | undefined;
  challenge: Challenge | undefined;
  /** The request answered a challenge or a password page. */
  submitted: boolean;
  /** The referring host, for a page to carry to the request that follows it. */
  referrer: string;
  /** The Set-Cookie value that a solved challenge earned, or "". */
  pass: string;
};

export function openRuling({ request, visitor }: Visit, form: Form, onBehalfOf: string): Ruling {
  return {
    kind: "blocked",
    status: STATUS_OF.blocked,
    destination: "",
    observed: "",
    onBehalfOf,
    spendsLimit: false,
    format: formatOf(request.target),
    invitesSignature: false,
    receipt: undefined,
    challenge: undefined,
    submitted: form.altcha !== null || form.password !== null,
    referrer: visitor.referrer,
    pass: "",
  };
}

export function conclude(ruling: Ruling, kind: Kind): Ruling {
  ruling.kind = kind;
  // 303 makes every client drop the form, so a password is never posted on to the destination.
  ruling.status = ruling.submitted && STATUS_OF[kind] === 302 ? 303 : STATUS_OF[kind];
  return ruling;
}
