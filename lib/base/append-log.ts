import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { log } from "./log";
import { repeat } from "./repeat";

const SYNC_EVERY_MS = 1000;
const NEWLINE = 10;
const syncData = promisify(fs.fdatasync);

/** Lines kept in a folder of segment files. Only the newest segment grows; older ones may be read and deleted. */
export type AppendLog = {
  /** Queues a line, which must hold no newline. It is written at the end of this turn of the event loop. */
  append(line: string): void;
  /** Ends the current segment, and returns the name of the next. */
  rotate(): string;
  close(): Promise<void>;
};

type Options = {
  segmentBytes?: number;
  /** Told how many lines could not be written, as on a full disk. */
  onDropped?: (lines: number, error: unknown) => void;
};

const flushes = new Set<() => void>();
let turn: Promise<void> | undefined;

/** Resolves once every line appended so far, to any log, is with the operating system and so outlives a kill. */
export function written(): Promise<void> {
  turn ??= new Promise((resolve) => {
    setImmediate(() => {
      turn = undefined;
      for (const flush of flushes) flush();
      resolve();
    });
  });
  return turn;
}

/** The names of a log's segments, oldest first. */
export function listSegments(directory: string): string[] {
  return fs.existsSync(directory)
    ? fs
        .readdirSync(directory)
        .filter((name) => name.endsWith(".log"))
        .sort()
    : [];
}

/** Opens a new segment, so that a line torn by a crash is only ever at the end of an old one. */
export function openAppendLog(directory: string, { segmentBytes = 16 << 20, onDropped }: Options = {}): AppendLog {
  fs.mkdirSync(directory, { recursive: true });
  let segment = createSegment(directory);
  let retired: Segment[] = [];
  let queued = "";

  function flush(): void {
    if (!queued) return;
    const bytes = Buffer.from(queued);
    queued = "";
    let done = 0;
    try {
      if (segment.bytes >= segmentBytes) rotate();
      // After a short write, a newline keeps the torn line apart from the next.
      if (segment.torn) segment.bytes += fs.writeSync(segment.fd, "\n");
      segment.torn = false;
      while (done < bytes.length) done += fs.writeSync(segment.fd, bytes, done);
    } catch (error) {
      segment.torn ||= done > 0 && bytes[done - 1] !== NEWLINE;
      onDropped?.(bytes.subarray(done).filter((byte) => byte === NEWLINE).length, error);
    }
    segment.bytes += done;
  }

  function rotate(): string {
    const next = createSegment(directory);
    retired.push(segment);
    segment = next;
    return next.name;
  }

  async function sync(): Promise<void> {
    const [closing, current] = [retired, segment];
    retired = [];
    for (const old of closing) await syncSegment(old).finally(() => fs.closeSync(old.fd));
    await syncSegment(current);
  }

  flushes.add(flush);
  const syncing = repeat(`syncing ${path.basename(directory)}`, SYNC_EVERY_MS, sync);

  return {
    append(line) {
      if (!queued) void written();
      queued += `${line}\n`;
    },
    rotate,
    async close() {
      flush();
      flushes.delete(flush);
      await syncing.stop();
      await sync().catch((err) => log.error({ err }, `could not sync ${directory}`));
      fs.closeSync(segment.fd);
    },
  };
}

type Segment = { name: string; fd: number; bytes: number; syncedBytes: number; torn: boolean };

function createSegment(directory: string): Segment {
  const number = Number.parseInt(listSegments(directory).at(-1) ?? "0", 10) + 1;
  // The random part keeps names apart between nodes, and between a folder and its emptied self.
  const name = `${String(number).padStart(10, "0")}-${randomBytes(8).toString("hex")}.log`;
  return { name, fd: fs.openSync(path.join(directory, name), "ax", 0o600), bytes: 0, syncedBytes: 0, torn: false };
}

async function syncSegment(segment: Segment): Promise<void> {
  const { bytes } = segment;
  if (bytes === segment.syncedBytes) return;
  await syncData(segment.fd);
  segment.syncedBytes = bytes;
}
