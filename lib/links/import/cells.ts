import querystring from "node:querystring";
import { parseHost } from "../domains";

// Database dumps write no value as \N, or as a date of zeros.
const NOTHING = /^(never|none|null|nil|\\N|n\/a|[-–—]|0|0\.0|0000-00-00.*|0001-01-01.*)$/i;
// Spreadsheets write their booleans in their own language.
const NO = /^(false|f|no|n|off|falsch|nein|faux|non|falso|não|onwaar|nee|falskt?|nej|fałsz|nie|ложь|нет)$/i;
const NOT_LIVE =
  /^(deleted|removed|trash(ed)?|banned|blocked|disabled|inactive|deactivated|suspended|paused|expired|draft)$/i;

export const isNothing = (cell: string): boolean => cell === "" || NOTHING.test(cell);
export const isYes = (cell: string): boolean => !isNothing(cell) && !NO.test(cell);
export const isOffStatus = (cell: string): boolean => cell !== "" && (!isYes(cell) || NOT_LIVE.test(cell));

/** A count is whole, so a mark before exactly three digits can only group thousands. */
export function parseCount(text: string): number | undefined {
  const cell = text.normalize("NFKC");
  if (isNothing(cell)) return 0;
  const grouped = /^\d{1,3}(?:(?:,\d\d)*[.,'’\s_]\d{3})+(?=([.,]0{1,2})?$)/.exec(cell)?.[0];
  const count = grouped
    ? Number(grouped.replace(/\D/g, ""))
    : /^\+?\d+([.,]\d+)?(e\+?\d+)?$/i.test(cell) && Number(cell.replace(",", "."));
  return count !== false && Number.isSafeInteger(count) ? count : undefined;
}

export function parseTags(cell: string): string[] {
  const list = /^\[.*\]$/.test(cell) && /^\[(\]|["'])/.test(cell) ? cell.replace(/[[\]"']/g, "") : cell;
  return list.split(/[,|;\n]/).filter((tag) => tag.trim() !== "");
}

export type WrittenAddress = { host: string | undefined; slug: string };

/** “spring”, “/spring/”, “https://go.example.com/spring” or, in a column of short links, “go.example.com/spring”. */
export function parseAddress(cell: string, expected: "slug" | "short link"): WrittenAddress {
  const pattern =
    expected === "slug" ? /^https?:\/\/([^/]+)(.*)$/is : /^(?:https?:\/\/|(?=[^/.]+\.[^/]+\/))([^/]+)(.*)$/is;
  const [, host, path = cell] = pattern.exec(cell) ?? [];
  return {
    host: host && normaliseHost(host),
    slug: querystring.unescape(path.replace(/^\/|\/$/g, "")).normalize("NFC"),
  };
}

export function normaliseHost(name: string): string {
  return parseHost(name)?.host ?? name;
}
