import type { Answer, RequestFacts } from "@/lib/base/http";
import { formatOf } from "@/lib/policy/format";
import type { Ruling } from "@/lib/policy/ruling";
import { content } from "./answer-content";
import { NOTICES, type NoticeName } from "./pages/notices";
import { PAGE_HEADERS, renderPage } from "./pages/page";

const QUOTA_EXCEEDED = "https://iana.org/assignments/http-problem-types#quota-exceeded";

/** Says why there is no redirect: a page for people, a problem document for programs. It is never given the link. */
export function answerNotice(name: NoticeName, status: number, request: RequestFacts, ruling?: Ruling): Answer {
  const wantsPage = request.headers.accept?.includes("text/html") && !formatOf(request.target);
  // A preview is no problem, and its fetcher seldom says what it accepts.
  const answer = wantsPage || name === "preview" ? page(name, status, ruling) : problem(name, status, ruling);
  if (name === "unavailable") answer.headers["retry-after"] = "5";
  return answer;
}

function page(name: NoticeName, status: number, ruling: Ruling | undefined): Answer {
  const answer = content(status, "text/html; charset=utf-8", renderPage(name, ruling));
  Object.assign(answer.headers, PAGE_HEADERS);
  return answer;
}

/** RFC 9457. */
function problem(name: NoticeName, status: number, ruling: Ruling | undefined): Answer {
  const { title, text, textForPrograms } = NOTICES[name];
  const spent = name === "throttled" ? ruling?.receipt?.short?.limit : undefined;
  const document = {
    type: spent ? QUOTA_EXCEEDED : `urn:signpost:problem:${name}`,
    title,
    status,
    detail: textForPrograms ?? text,
    code: spent?.reason ?? name,
    "violated-policies": spent && [spent.name],
    challenge: ruling?.challenge,
  };
  return content(status, "application/problem+json", JSON.stringify(document));
}
