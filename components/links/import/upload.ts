import { attempt, type Result } from "@/components/ui/result";
import { type ColumnMatch, FIELD_NAMES } from "@/lib/links/import/fields";
import type { ImportOptions } from "@/lib/links/import/import-schema";

/** What the person has decided about the file so far. */
export type Choices = {
  columns: ColumnMatch;
  domain: string;
  /** Our domain for each of the file's that is not configured; "" leaves its rows out. */
  domains: Record<string, string>;
  dateOrder: NonNullable<ImportOptions["dateOrder"]> | "";
  timeZone: string;
};

export function toQuery({ columns, domains, ...choices }: Choices): Record<string, string> {
  const numbers = FIELD_NAMES.map((field) => `${field}=${columns[field] === undefined ? "" : columns[field] + 1}`);
  const placed = Object.entries(domains).flatMap(([from, to]) => (to ? `${from}=${to}` : []));
  const query = { ...choices, columns: numbers.join(), domains: placed.join() };
  return Object.fromEntries(Object.entries(query).filter(([, value]) => value));
}

/** Files go to the REST API, because a server action would hold all of one in a form body. */
export function upload<Data>(path: string, file: File, query: Record<string, string> = {}): Promise<Result<Data>> {
  return attempt(async () => {
    const response = await fetch(`/api/v1${path}?${new URLSearchParams(query)}`, { method: "POST", body: file });
    const answer = await response.json();
    return response.ok ? { ok: true, data: answer } : { ok: false, problem: answer };
  });
}
