const NOT_FOR_A_QUERY = /[^\x21-\x7e]|#/g;

/** Appends a visitor's raw query (without its "?") before the fragment. Both keep their bytes. */
export function withQuery(url: string, rawQuery: string): string {
  if (rawQuery === "") return url;
  const hashAt = url.indexOf("#");
  const base = hashAt < 0 ? url : url.slice(0, hashAt);
  const separator = !base.includes("?") ? "?" : base.endsWith("?") || base.endsWith("&") ? "" : "&";
  return base + separator + rawQuery.replace(NOT_FOR_A_QUERY, escapeByte) + url.slice(base.length);
}

/** node:http reads a target as Latin-1, so each character is one byte as it was sent. */
function escapeByte(character: string): string {
  return `%${(character.charCodeAt(0) & 0xff).toString(16).toUpperCase().padStart(2, "0")}`;
}
