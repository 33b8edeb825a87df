const RESERVED =
  /^\/(?:(?:admin|api|_next|\.well-known)(?:[/?]|$)|(?:robots\.txt|favicon\.ico|404|500|_not-found)(?:\?|$))/;

/** Whether a path, with or without its query, is Signpost's own. Every other path is a slug. */
export function isReservedPath(path: string): boolean {
  return RESERVED.test(path);
}
