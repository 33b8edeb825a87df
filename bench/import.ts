import type { Instance } from "@/lib/testing/instance";
import { timeMs } from "./report";

const WORDS = "spring launch pricing guide docs report webinar careers blog offer".split(" ");

const scramble = (n: number): number => Math.imul(n + 1, 0x9e3779b1) >>> 0;

export const slugOf = (n: number): string => scramble(n).toString(36);

function rowOf(n: number): string {
  const [section, topic] = [WORDS[scramble(n) % 10], WORDS[n % 10]];
  const created = new Date(1.5e12 + (scramble(n) % 2e8) * 1000).toISOString();
  return `${slugOf(n)},https://www.example.com/${section}/${topic}-${n},The ${section} ${topic},${topic},${created}\n`;
}

/** Slugs and dates come in no order, as in a real export. */
export function linksCsv(first: number, count: number): Buffer {
  const rows = Array.from({ length: count }, (_, n) => rowOf(first + n));
  return Buffer.from(`slug,url,title,tags,created\n${rows.join("")}`);
}

export function timeImport(app: Instance, csv: Buffer, count: number): Promise<number> {
  return timeMs(async () => {
    const headers = { authorization: `Bearer ${app.key}`, "content-type": "text/csv" };
    const { text } = await app.send("/api/v1/links/import", headers, { method: "POST", body: csv });
    if (JSON.parse(text).created !== count) throw new Error(`The import answered ${text.slice(0, 500)}`);
  });
}
