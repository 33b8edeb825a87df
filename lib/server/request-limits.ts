import type { IncomingMessage, ServerResponse } from "node:http";

export const SLOWEST_REQUEST_MS = 10_000;
const UPLOAD = /^\/api\/v1\/links\/import\b/;

export function hasBody({ headers }: IncomingMessage): boolean {
  return headers["content-length"] !== undefined || headers["transfer-encoding"] !== undefined;
}

/** A file may take the five minutes that Node.js allows, unless it has been refused meanwhile. */
export function cutOffIfSlow(request: IncomingMessage, response: ServerResponse, target: string): void {
  const startClock = (): void => {
    const timer = setTimeout(() => request.complete || request.socket.destroy(), SLOWEST_REQUEST_MS).unref();
    request.once("end", () => clearTimeout(timer));
  };
  if (UPLOAD.test(target)) response.once("finish", startClock);
  else startClock();
}

/** Next.js answers 500 to a path that it cannot decode. */
export function hasBrokenEscape(target: string): boolean {
  try {
    decodeURIComponent(target.replace(/\?.*/, ""));
    return false;
  } catch {
    return true;
  }
}
