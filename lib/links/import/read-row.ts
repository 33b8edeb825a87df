import type { LinkToInsert } from "../insert-links";
import { linkFieldsSchema } from "../link-schema";
import { PASSWORD_HASH } from "../password";
import {
  isNothing,
  isOffStatus,
  isYes,
  normaliseHost,
  parseAddress,
  parseCount,
  parseTags,
  type WrittenAddress,
} from "./cells";
import { DATE_ORDERS, type DateOptions, parseDate } from "./dates";
import { type ColumnMatch, FIELDS, type Field } from "./fields";
import { unescapeCell } from "./own-format";

export type RowFormat = { columns: ColumnMatch; width: number; dates: DateOptions; isOwnExport: boolean };

/** All that a row says of its link but its addresses, of which Bitly gives two. */
export type RowLink = Omit<LinkToInsert, "slug" | "domainId" | "ownerId">;
export type ReadRow = { link: RowLink; addresses: WrittenAddress[]; warnings: string[]; ambiguousDates: number };

export const DATE_FIELDS = ["createdAt", "startsAt", "expiresAt"] as const;
const MAX_ADDRESSES = 100;
const rowSchema = linkFieldsSchema.omit({ slug: true }).partial().required({ url: true });

/** The link in a row, or why there is none. What cannot be read but is no reason to drop a link goes into its notes. */
export function readRow(cells: string[], format: RowFormat): ReadRow | string {
  if (cells.slice(format.width).some((extra) => extra.trim() !== "")) {
    return "This row has more cells than the header. Put quotes around a cell that holds the separator.";
  }
  const cell = (field: Field): string => {
    const index = format.columns[field];
    if (index === undefined) return "";
    const text = cells[index] ?? "";
    return (format.isOwnExport ? unescapeCell(text) : text).trim();
  };
  const addresses = readAddresses(cell);
  if (addresses.length === 0) return "This row has no slug.";
  if (addresses.length > MAX_ADDRESSES) return `This row has more than ${MAX_ADDRESSES} short links.`;

  const doubts: Doubt[] = [];
  const [createdAtMs, startsAtMs, expiresAtMs] = DATE_FIELDS.map((field) =>
    readDate(field, cell(field), format.dates, doubts),
  );
  const importedClicks = parseCount(cell("importedClicks"));
  if (importedClicks === undefined) doubts.push({ field: "importedClicks", problem: "is not a whole number" });
  const quoted = ({ field }: Doubt): string => `${FIELDS[field].label}: “${cell(field).slice(0, 100)}”`;

  const parsed = rowSchema.safeParse(readSettings(cell, doubts.map(quoted)));
  if (!parsed.success) return parsed.error.issues.map(describeIssue).join(" ");
  if (parsed.data.agents && parsed.data.access !== "verified") return "Named agents need the gate “verified”.";
  const link: RowLink = Object.assign(parsed.data, { createdAtMs, importedClicks });
  if (startsAtMs !== undefined) link.startsAt = new Date(startsAtMs).toISOString();
  if (expiresAtMs !== undefined) link.expiresAt = new Date(expiresAtMs).toISOString();
  // Another shortener's limit was being used up by its own count.
  if (link.maxClicks)
    link.clicksSpent = Math.min(parseCount(cell("clicksSpent") || cell("importedClicks")) ?? 0, link.maxClicks);

  const warnings = doubts.map((doubt) => `${quoted(doubt)} ${doubt.problem}. It is kept in the link’s notes.`);
  if (PASSWORD_HASH.test(cell("password"))) link.passwordHash = cell("password");
  else if (isYes(cell("password"))) {
    link.disabled = true;
    warnings.push("This link had a password, so it arrives disabled. Set a new one, then enable it.");
  }
  return { link, addresses, warnings, ambiguousDates: doubts.filter(({ problem }) => problem === AMBIGUOUS).length };
}

function describeIssue({ path, message }: { path: PropertyKey[]; message: string }): string {
  return `${FIELDS[path[0] as Field].label}: ${message}`;
}

type Cell = (field: Field) => string;
type Doubt = { field: Field; problem: string };
const AMBIGUOUS = "is ambiguous without a date order: it could be day first or month first";

function readDate(field: Field, text: string, options: DateOptions, doubts: Doubt[]): number | undefined {
  if (isNothing(text)) return undefined;
  const time = parseDate(text, options);
  if (typeof time === "number") return time;
  doubts.push({ field, problem: time === "ambiguous" ? AMBIGUOUS : "is not a date that can be read" });
  if (time !== "ambiguous" || field === "createdAt") return undefined;
  // Dropping the date would open a link that is shut by either reading. So it is open only when both agree.
  const readings = DATE_ORDERS.map((order) => parseDate(text, { ...options, order })).filter(
    (each) => typeof each === "number",
  );
  return readings.sort((a, b) => a - b).at(field === "startsAt" ? -1 : 0);
}

function readAddresses(cell: Cell): WrittenAddress[] {
  const short = cell("shortUrl") ? parseAddress(cell("shortUrl"), "short link") : undefined;
  const main = cell("slug") ? parseAddress(cell("slug"), "slug") : short;
  // Shlink writes DEFAULT for its main domain.
  const named =
    isNothing(cell("domain")) || /^default$/i.test(cell("domain")) ? undefined : normaliseHost(cell("domain"));
  const others = cell("otherShortUrls")
    .split(/[\s,|;]+/)
    .filter((text) => !isNothing(text))
    .map((text) => parseAddress(text, "short link"));
  const all = [...others, ...(main ? [main] : [])].map(({ host, slug }) => ({
    slug,
    host: host ?? named ?? short?.host,
  }));
  return all.length < 2 ? all : [...new Map(all.map((each) => [`${each.host}/${each.slug}`, each])).values()];
}

/** Only what the row fills in, so that a plain row is quick to check. */
function readSettings(cell: Cell, remarks: string[]): Record<string, unknown> {
  const settings: Record<string, unknown> = { url: cell("url") };
  for (const [field, read] of SETTING_READERS) if (cell(field) !== "") settings[field] = read(cell(field));
  if (cell("notes") || remarks.length > 0) settings.notes = [cell("notes"), ...remarks].join("\n");
  if (isSwitchedOff(cell)) settings.disabled = true;
  if (/^(archived|hidden)$/i.test(cell("status"))) settings.archived = true;
  return settings;
}

function isSwitchedOff(cell: Cell): boolean {
  return (
    [cell("status"), cell("enabled")].some(isOffStatus) ||
    [cell("disabled"), cell("banned"), cell("deleted")].some(isYes)
  );
}

const orNull = (text: string): string | null => (isNothing(text) ? null : text);

const SETTING_READERS: [Field, (text: string) => unknown][] = [
  ["title", String],
  ["tags", parseTags],
  ["fallbackUrl", orNull],
  ["maxClicks", (text) => (isNothing(text) ? null : (parseCount(text) ?? text))],
  ["archived", isYes],
  ["forwardQuery", isYes],
  ["access", (text) => text.toLowerCase()],
  ["agentUrl", orNull],
  ["agents", readJson],
  ["rules", readJson],
  ["split", readJson],
];

/** Text that is not JSON goes on as it is, for the schema to refuse by name. */
function readJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
