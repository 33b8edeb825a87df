import type { Answer, RequestFacts } from "@/lib/base/http";
import type { Found } from "@/lib/links/types";
import { withQuery } from "@/lib/links/with-query";
import { queryToForward } from "@/lib/policy/format";
import type { Ruling } from "@/lib/policy/ruling";
import type { Visit } from "@/lib/policy/types";
import { rateLimitHeaders } from "@/lib/stores/bucket-headers";
import { ACCEPT_SIGNATURE } from "@/lib/verification/challenge";
import { describeLink } from "./answer-description";
import { answerNotice } from "./answer-notice";

export function toAnswer(ruling: Ruling, visit: Visit): Answer {
  const answer = answerOfKind(ruling, visit);
  const { headers } = answer;
  if (ruling.receipt) Object.assign(headers, rateLimitHeaders(ruling.receipt, { redirecting: "location" in headers }));
  if (ruling.invitesSignature) headers["accept-signature"] = ACCEPT_SIGNATURE;
  if (ruling.pass) headers["set-cookie"] = ruling.pass;
  return answer;
}

/** For a path that is no link's. */
export function answerMissing({ domain, slug }: Found, request: RequestFacts): Answer {
  const url = (slug === "" ? domain.rootRedirect : null) ?? domain.notFoundRedirect;
  if (url) return redirect(302, withQuery(url, queryToForward(request.target)));
  return answerNotice(slug === "" ? "root" : "not-found", 404, request);
}

function answerOfKind(ruling: Ruling, visit: Visit): Answer {
  switch (ruling.kind) {
    case "redirect":
    case "fallback":
      return redirect(ruling.status, locationOf(ruling, visit));
    case "described":
      return describeLink(visit, locationOf(ruling, visit), ruling.format);
    default:
      return answerNotice(ruling.kind, ruling.status, visit.request, ruling);
  }
}

function locationOf({ destination }: Ruling, { link, request }: Visit): string {
  return link.forwardQuery ? withQuery(destination, queryToForward(request.target)) : destination;
}

function redirect(status: number, location: string): Answer {
  return { status, headers: { location, "cache-control": "no-store" }, body: undefined };
}
