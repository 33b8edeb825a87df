import { request } from "undici";
import type { LocalAgent } from "@/lib/agents/local-agent";
import { generateSigningKey } from "@/lib/agents/signing";

const CHROME = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/150.0.0.0 Safari/537.36";
const IPHONE =
  "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.5 Mobile/15E148 Safari/604.1";

type Fields = Record<string, string>;

export type Cast = { recognised: LocalAgent[]; stranger: LocalAgent; shortUrls: string[] };

/** Returns a function that makes one real visit, by a random member of the cast. */
export async function createTraffic({ recognised, stranger, shortUrls }: Cast): Promise<() => Promise<void>> {
  const forgersKey = await generateSigningKey();
  const signed = (url: string): Fields[] => [pick(recognised).sign(url, { legacy: Math.random() < 0.5 })];
  const person = (): Fields[] => [{ "user-agent": pick([CHROME, IPHONE]), referer: "https://news.example.com/" }];
  const forged = (url: string): Fields[] => {
    const agent = pick(recognised);
    return [agent.sign(url, { key: forgersKey, parameters: { keyid: agent.key.keyid } })];
  };
  const replayed = (url: string): Fields[] => signed(url).flatMap((fields) => [fields, fields]);
  const unknown = (url: string): Fields[] => [stranger.sign(url)];
  const unsignedBot = (): Fields[] => [{ "user-agent": pick(["GPTBot/1.2", "ClaudeBot/1.0", "curl/8.9.1"]) }];
  const visitors = [person, person, person, signed, signed, signed, forged, replayed, unknown, unsignedBot];

  return async () => {
    const url = pick(shortUrls);
    // A documentation address (RFC 5737), which only ever appears in this header.
    const from = { "user-agent": CHROME, "x-forwarded-for": `203.0.113.${Math.floor(Math.random() * 255)}` };
    for (const fields of pick(visitors)(url))
      await (await request(url, { headers: { ...from, ...fields } })).body.dump();
  };
}

function pick<Item>(items: Item[]): Item {
  return items[Math.floor(Math.random() * items.length)] as Item;
}
