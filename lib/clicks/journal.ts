import path from "node:path";
import { openAppendLog, written } from "@/lib/base/append-log";
import { log } from "@/lib/base/log";
import { raiseNotice } from "@/lib/operations/notices";
import type { Services } from "@/lib/operations/services";
import type { JournalledClick } from "./click";
import { CLICK_FIELDS } from "./columns";

const LOG_DROPS_EVERY_MS = 60_000;
/** A line is a JSON array of these. Later versions must still read it, so new fields go at the end. */
const LINE_FIELDS: (keyof JournalledClick)[] = [...CLICK_FIELDS, "spendsLimit", "signedRequest"];

export type Journal = {
  /** Resolves once the click would outlive a kill. On a full disk it is counted as dropped instead. */
  record(click: JournalledClick): Promise<void>;
  close(): Promise<void>;
};

export function journalFolder(dataDir: string): string {
  return path.join(dataDir, "journal");
}

export function openJournal({ settings, tallies }: Pick<Services, "settings" | "tallies">): Journal {
  let loggedAtMs = 0;
  const lines = openAppendLog(journalFolder(settings.dataDir), {
    onDropped(count, err) {
      raiseNotice(tallies, "clicks-dropped", "", count);
      if (Date.now() - loggedAtMs < LOG_DROPS_EVERY_MS) return;
      loggedAtMs = Date.now();
      log.error({ err }, "the journal cannot be written: redirects go on, and their clicks are being dropped");
    },
  });
  return {
    record(click) {
      lines.append(JSON.stringify(LINE_FIELDS.map((field) => click[field])));
      return written();
    },
    close: lines.close,
  };
}

/** Throws a SyntaxError for a line that is torn or is not a click. */
export function readJournalLine(line: string): JournalledClick {
  const values: unknown = JSON.parse(line);
  if (!Array.isArray(values) || values.length !== LINE_FIELDS.length) throw new SyntaxError("Not a click");
  const click: Record<string, unknown> = {};
  LINE_FIELDS.forEach((field, index) => {
    click[field] = values[index] ?? undefined;
  });
  return click as JournalledClick;
}
