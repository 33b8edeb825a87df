import { z } from "zod";
import { timeZoneSchema } from "@/lib/base/time-zone";

export const MAX_FILE_BYTES = 100 * 1024 * 1024;
export const MAX_ROWS = 1_000_000;
export const MAX_LISTED_PROBLEMS = 10_000;

/** What a column can mean, with the names that it goes by, the surest first. Case and punctuation do not count. */
export const FIELDS = {
  url: {
    label: "Destination",
    names:
      "destination destinationurl longurl originalurl target targeturl longlink originallink destinationlink fullurl redirecturl redirectto redirectsto redirect newurl to ziel zielurl url link",
  },
  slug: {
    label: "Slug",
    names:
      "slug shortcode keyword slashtag backhalf customslug alias key path address source code hash shortname short from oldurl kürzel",
  },
  shortUrl: {
    label: "Short link",
    names: "shorturl shortlink shortenedurl shortenedlink bitlink tinyurl kurzlink link url",
  },
  otherShortUrls: { label: "Other short links", names: "customlink customlinks custombitlinks customurl" },
  domain: { label: "Domain", names: "domain shortdomain domainname host hostname" },
  title: { label: "Title", names: "title linktitle pagetitle name label titel description" },
  notes: { label: "Notes", names: "notes note comments comment description" },
  tags: { label: "Tags", names: "tags tag labels" },
  createdAt: {
    label: "Created",
    names: "createdat created datecreated createddate creationdate createdon timestamp date erstellt datum",
  },
  startsAt: { label: "Starts", names: "startsat validsince validfrom startdate" },
  expiresAt: {
    label: "Expires",
    names: "expiresat expires expirein expiredat expiry expirydate expirationdate expiration validuntil",
  },
  fallbackUrl: { label: "Fallback destination", names: "fallbackurl expiredurl" },
  importedClicks: {
    label: "Old click total",
    names:
      "importedclicks clicks totalclicks visits visitcount visitscount clickcount hits engagements totalengagements klicks",
  },
  maxClicks: { label: "Click limit", names: "maxclicks maxvisits clickslimit clicklimit" },
  clicksSpent: { label: "Click limit used", names: "clicksspent" },
  status: { label: "Status", names: "status state active isactive enabled isenabled" },
  disabled: { label: "Disabled", names: "disabled isdisabled disabledat banned isbanned blocked" },
  deleted: { label: "Deleted", names: "deleted isdeleted deletedat" },
  archived: { label: "Archived", names: "archived isarchived" },
  password: { label: "Password", names: "password haspassword passwordprotected protected" },
  forwardQuery: { label: "Forward the query", names: "forwardquery" },
  access: { label: "Gate", names: "access" },
  agents: { label: "Named agents", names: "agents" },
  agentUrl: { label: "Destination for agents", names: "agenturl" },
  rules: { label: "Rules", names: "rules" },
  split: { label: "Split", names: "split" },
} as const;
export type Field = keyof typeof FIELDS;
export const FIELD_NAMES = Object.keys(FIELDS) as Field[];

/** The index of each field's column. */
export type ColumnMatch = Partial<Record<Field, number>>;

const pairsSchema = z
  .string()
  .max(10_000)
  .regex(/^([^=,]+=[^=,]*(,|$))*$/, "Write pairs like a=b, with commas between them.");

export const importOptionsSchema = z.object({
  name: z
    .string()
    .max(200)
    .regex(/^\P{Cc}*$/u)
    .optional()
    .describe("What to call this import in the list of imports."),
  dryRun: z
    .union([z.boolean(), z.stringbool({ truthy: ["", "true", "1", "yes"] })])
    .default(false)
    .describe("Report what would happen, and change nothing."),
  columns: pairsSchema
    .optional()
    .describe("Corrects the match by header or number: `url=Ziel,slug=2`. `title=` leaves one out."),
  domain: z.string().max(300).optional().describe("For rows that name no domain. The primary one when left out."),
  domains: pairsSchema
    .optional()
    .describe("Where rows of other domains belong: `bit.ly=go.example.com`. `*` stands for any."),
  dateOrder: z
    .enum(["day-first", "month-first"])
    .optional()
    .describe("How to read 01/02/2026, if no date in the file shows it."),
  timeZone: timeZoneSchema.default("UTC").describe("For times that name no zone."),
});
export type ImportOptions = z.infer<typeof importOptionsSchema>;

const problemsSchema = z.array(z.object({ line: z.int(), message: z.string() }));

export const importReportSchema = z.object({
  id: z.int().nullable().describe("Undo the import with this. Null when nothing was stored."),
  created: z.int(),
  skipped: z.int().describe("Links that exist already, with the same destination."),
  failed: z.int(),
  errors: problemsSchema.describe("Why rows failed: the first 10,000."),
  warnings: problemsSchema.describe("Rows that arrive, but not quite as written: the first 10,000."),
  unknownDomains: z.array(z.object({ host: z.string(), links: z.int() })).describe("Place these with `domains`."),
  ambiguousDates: z.int().describe("Settle these with `dateOrder`."),
});
export type ImportReport = z.infer<typeof importReportSchema>;

export const importPreviewSchema = z.object({
  header: z.array(z.string()),
  sample: z.array(z.array(z.string())),
  columns: z.partialRecord(z.enum(FIELD_NAMES), z.int()).describe("The index of each field's column, from 0."),
});
export type ImportPreview = z.infer<typeof importPreviewSchema>;

export const importSchema = z.object({
  id: z.int(),
  name: z.string(),
  startedAt: z.iso.datetime(),
  state: z.enum(["running", "finished", "stopped", "undone"]),
  rows: z.int(),
  rowsDone: z.int(),
  created: z.int(),
});
export type ImportView = z.infer<typeof importSchema>;

export function parsePairs(text = ""): [string, string][] {
  return [...text.matchAll(/([^=,]+)=([^=,]*)/g)].map(([, name = "", value = ""]) => [name.trim(), value.trim()]);
}
