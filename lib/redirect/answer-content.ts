import type { Answer } from "@/lib/base/http";

/** An answer with a body. What a visitor is told depends on who they are, so none may be cached or indexed. */
export function content(status: number, type: string, body: string): Answer {
  const headers = {
    "content-type": type,
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    "x-robots-tag": "noindex",
  };
  return { status, headers, body };
}
