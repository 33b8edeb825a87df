import { once } from "node:events";
import http, { type IncomingMessage, type ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Answer, RequestFacts } from "@/lib/base/http";
import { readBody } from "@/lib/base/read-body";
import type { Settings } from "@/lib/base/settings";
import { isVisit, LARGEST_BODY_BYTES, originForm, TOO_LARGE } from "@/lib/redirect/mount";
import type { Redirector } from "@/lib/redirect/runtime";
import { answerUnavailable, type Dashboard } from "./dashboard";
import { KEEP_ALIVE_MS } from "./next-process";
import { cutOffIfSlow, hasBody, hasBrokenEscape, SLOWEST_REQUEST_MS } from "./request-limits";

const FINISH_REQUESTS_MS = 10_000;

const BROKEN_ESCAPE: Answer = {
  status: 400,
  headers: { "content-type": "text/plain", "cache-control": "no-store" },
  body: "The path has a % that is not an escape of UTF-8.\n",
};

export type Edge = { drain(): Promise<void> };

/** The public port. It answers short links itself, and passes the reserved paths to Next.js. */
export async function startEdge(settings: Settings, redirector: Redirector, dashboard: Dashboard): Promise<Edge> {
  let draining = false;

  function route(request: IncomingMessage, response: ServerResponse): void {
    const target = originForm(request.url);
    if (draining) response.shouldKeepAlive = false;
    if (hasBody(request)) cutOffIfSlow(request, response, target);
    if (isVisit(target))
      visit(request, target)
        .then((answer) => send(answer, response))
        .catch(() => response.destroy());
    else if (hasBrokenEscape(target)) send(BROKEN_ESCAPE, response);
    else if (draining && target.startsWith("/api/health")) answerUnavailable(response);
    else dashboard.forward(Object.assign(request, { url: target }), response);
  }

  function visit(request: IncomingMessage, target: string): Promise<Answer> {
    const headers = request.headers as RequestFacts["headers"];
    const facts = {
      method: request.method ?? "",
      target,
      headers,
      peerAddress: request.socket.remoteAddress ?? "",
      body: undefined,
    };
    if (!hasBody(request)) return redirector.answer(facts);
    return readVisitBody(request).then((body) => (body ? redirector.answer({ ...facts, body }) : TOO_LARGE));
  }

  const server = http.createServer(
    {
      headersTimeout: SLOWEST_REQUEST_MS,
      keepAliveTimeout: KEEP_ALIVE_MS,
      connectionsCheckingInterval: 1000,
    },
    route,
  );
  await once(server.listen(settings.port, settings.host), "listening");

  return {
    async drain() {
      draining = true;
      await sleep(settings.drainSeconds * 1000);
      const cutOff = setTimeout(() => server.closeAllConnections(), FINISH_REQUESTS_MS);
      // A connection that was busy at the close turns idle later, and would otherwise be kept alive.
      const sweep = setInterval(() => server.closeIdleConnections(), 100);
      await once(server.close(), "close");
      clearTimeout(cutOff);
      clearInterval(sweep);
    },
  };
}

async function readVisitBody(request: IncomingMessage): Promise<Buffer | undefined> {
  if (Number(request.headers["content-length"]) > LARGEST_BODY_BYTES) return undefined;
  return readBody(request, LARGEST_BODY_BYTES);
}

function send({ status, headers, body }: Answer, response: ServerResponse): void {
  // Without a length, Node.js would send even an empty body in chunks.
  if (status !== 204) headers["content-length"] = body ? `${Buffer.byteLength(body)}` : "0";
  response.writeHead(status, headers).end(body);
}
