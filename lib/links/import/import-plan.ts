import type { Reader } from "@/lib/db/database";
import type { Domain } from "@/lib/db/generated/client";
import type { Context } from "@/lib/operations/context";
import { addressKey, readOccupancy } from "../addresses";
import { type Domains, requireDomain } from "../domains";
import type { LinkToInsert } from "../insert-links";
import { LoopFinder } from "../loops";
import { slugProblem } from "../slug";
import { normaliseHost } from "./cells";
import { MAX_LISTED_PROBLEMS } from "./fields";
import { type ImportOptions, type ImportReport, parsePairs } from "./import-schema";
import { type ReadRow, type RowFormat, readRow } from "./read-row";
import type { Row } from "./read-table";

export type Candidate = { line: number; link: LinkToInsert; row: ReadRow };

const MAX_UNKNOWN_DOMAINS = 100;

/** Some shorteners keep a domain's root redirect among its links. */
const addressProblem = (slug: string): string | undefined =>
  slug === "" ? "This is a bare domain. Set its destination as that domain’s root redirect." : slugProblem(slug);

/** Decides what becomes of each row, and keeps the report. A dry run and a real one both go through it. */
export class ImportPlan {
  readonly #context: Context;
  readonly #format: RowFormat;
  readonly #loops: LoopFinder;
  readonly #defaultDomain: Domain;
  readonly #domainByHost: Map<string, Domain>;
  /** Destinations by address, of the links accepted but not stored. */
  readonly #unsaved = new Map<string, string>();
  readonly #report: ImportReport = {
    id: null,
    created: 0,
    skipped: 0,
    failed: 0,
    errors: [],
    warnings: [],
    unknownDomains: [],
    ambiguousDates: 0,
  };

  constructor(context: Context, domains: Domains, format: RowFormat, options: ImportOptions) {
    this.#context = context;
    this.#format = format;
    this.#loops = new LoopFinder(context.db.provider, domains);
    this.#defaultDomain = requireDomain(domains, options.domain);
    this.#domainByHost = new Map([
      ...domains.map((domain) => [domain.host, domain] as const),
      ...parsePairs(options.domains).map(
        ([from, to]) => [normaliseHost(from), requireDomain(domains, to, "domains")] as const,
      ),
    ]);
  }

  /** All that can be checked without the database, and so outside its lock. */
  read(rows: Row[]): Candidate[] {
    return rows.flatMap(({ line, cells }) => {
      const row = readRow(cells, this.#format);
      if (typeof row === "string") return this.#fail(line, row);
      const candidates: Candidate[] = [];
      for (const { host, slug } of row.addresses) {
        const domain =
          host === undefined ? this.#defaultDomain : (this.#domainByHost.get(host) ?? this.#domainByHost.get("*"));
        const problem = domain ? addressProblem(slug) : this.#noteUnknownDomain(host ?? "");
        if (problem) this.#fail(line, problem);
        if (problem || !domain) continue;
        // A row's old total is counted once, however many addresses it has.
        const settings = candidates.length === 0 ? row.link : { ...row.link, importedClicks: 0 };
        const link = Object.assign(settings, { slug, domainId: domain.id, ownerId: this.#context.actor.id });
        candidates.push({ line, link, row });
      }
      return candidates;
    });
  }

  /** The links to create. */
  async accept(client: Reader, candidates: Candidate[]): Promise<LinkToInsert[]> {
    const { db, actor } = this.#context;
    const occupancy = await readOccupancy(
      client,
      db.provider,
      actor,
      candidates.map(({ link }) => link.slug),
    );
    const accepted: LinkToInsert[] = [];
    for (const { line, link, row } of candidates) {
      const key = addressKey(link.domainId, link.slug);
      const existingUrl = occupancy.urlAt(link) ?? this.#unsaved.get(key);
      if (existingUrl === link.url) {
        this.#report.skipped++;
        continue;
      }
      const problem = existingUrl
        ? `“${link.slug}” is taken by a link with another destination.`
        : (occupancy.problemAt(link) ?? (await this.#loops.check(client, link))?.message);
      if (problem) {
        this.#fail(line, problem);
        continue;
      }
      this.#unsaved.set(key, link.url);
      this.#noteCreated(line, row);
      accepted.push(link);
    }
    return accepted;
  }

  /** Once the accepted links are stored, the database answers for them. */
  markSaved(): void {
    this.#unsaved.clear();
  }

  report(): ImportReport {
    return { ...this.#report, errors: this.#report.errors.toSorted((a, b) => a.line - b.line) };
  }

  #noteCreated(line: number, { warnings, ambiguousDates }: ReadRow): void {
    this.#report.created++;
    this.#report.ambiguousDates += ambiguousDates;
    for (const message of warnings) {
      if (this.#report.warnings.length < MAX_LISTED_PROBLEMS) this.#report.warnings.push({ line, message });
    }
  }

  #fail(line: number, message: string): [] {
    if (this.#report.failed++ < MAX_LISTED_PROBLEMS)
      this.#report.errors.push({ line, message: message.slice(0, 1000) });
    return [];
  }

  #noteUnknownDomain(name: string): string {
    const { unknownDomains } = this.#report;
    const host = name.slice(0, 260);
    const known = unknownDomains.find((domain) => domain.host === host);
    if (known) known.links++;
    else if (unknownDomains.length < MAX_UNKNOWN_DOMAINS) unknownDomains.push({ host, links: 1 });
    return `The domain ${host} is not configured. Where do its links belong? Add it, or place them on one of yours, as in ${host}=${this.#defaultDomain.host}.`;
  }
}
