import type { Database, Transaction } from "./database";

export const POLL_EVERY_MS = 200;
const KEEP_MS = 24 * 3_600_000;
const MOST_AT_ONCE = 5000;

/** The keys that changed under a topic, or "all" when any may have. If it throws, it is told again. */
export type ChangeListener = (keys: string[] | "all") => unknown;

export type ChangeFeed = {
  subscribe(topic: string, listener: ChangeListener): void;
  /** Tells the listeners of every change since the last call. */
  poll(): Promise<void>;
};

/** Tells every process, once `tx` commits, that what it remembers under a key, or a whole topic, is stale. */
export async function announceChange(tx: Transaction, topic: string, key?: string | number): Promise<void> {
  await tx.change.createMany({ data: { topic, key: key?.toString() } });
}

/** Open the feed before loading what it will keep fresh, and no change can fall between the two. */
export async function openChangeFeed(db: Database): Promise<ChangeFeed> {
  const listeners: { topic: string; listener: ChangeListener }[] = [];
  const latestId = async (): Promise<number> => (await db.read.change.aggregate({ _max: { id: true } }))._max.id ?? 0;
  let seenId = await latestId();
  let polledAtMs = Date.now();

  return {
    subscribe: (topic, listener) => void listeners.push({ topic, listener }),
    async poll() {
      const changes = await db.read.change.findMany({
        where: { id: { gt: seenId } },
        select: { id: true, topic: true, key: true },
        orderBy: { id: "asc" },
        take: MOST_AT_ONCE,
      });
      const tooFarBehind = changes.length === MOST_AT_ONCE || Date.now() - polledAtMs > KEEP_MS / 2;
      const reachedId = tooFarBehind ? await latestId() : (changes.at(-1)?.id ?? seenId);
      for (const { topic, listener } of listeners) {
        const keys = new Set(changes.filter((change) => change.topic === topic).map((change) => change.key));
        if (tooFarBehind || keys.has(null)) await listener("all");
        else if (keys.size > 0) await listener([...keys] as string[]);
      }
      seenId = reachedId;
      polledAtMs = Date.now();
    },
  };
}

export async function forgetOldChanges(db: Database): Promise<void> {
  await db.write((tx) => tx.change.deleteMany({ where: { createdAt: { lt: new Date(Date.now() - KEEP_MS) } } }));
}
