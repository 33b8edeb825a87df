import path from "node:path";
import { openAppendLog, written } from "@/lib/base/append-log";
import { log } from "@/lib/base/log";
import { raiseNotice } from "@/lib/operations/notices";
import type { Services } from "@/lib/operations/services";
import type { JournalledClick } from "./click";
import { CLICK_FIELDS } from "./columns";

const LOG_DROPS_EVERY_MS = 60_000;
/** A line is a JSON array of these. Later versions must still read it, so new fields go at the end. */
const LINE_FIELDS: (keyof JournalledClick)[] = [...CLICK_FIELDS, "spendsLimit"];
/**
 * A signed request comes before the array and this mark, which JSON never holds. It is not in the array,
 * because escaping its many quotes and reading them back would double the cost of the line.
 */
const END_OF_SIGNED = "\x1e";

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
      const fields = JSON.stringify(LINE_FIELDS.map((field) => click[field]));
      lines.append(click.signedRequest ? click.signedRequest + END_OF_SIGNED + fields : fields);
      return written();
    },
    close: lines.close,
  };
}

/** Throws a SyntaxError for a line that is torn or is not a click. */
export function readJournalLine(line: string): JournalledClick {
  const mark = line.startsWith("[") ? -1 : line.lastIndexOf(END_OF_SIGNED);
  const values: unknown = JSON.parse(line.slice(mark + 1));
  if (!Array.isArray(values) || values.length !== LINE_FIELDS.length) throw new SyntaxError("Not a click");
  const click: Record<string, unknown> = {};
  LINE_FIELDS.forEach((field, index) => {
    click[field] = values[index] ?? undefined;
  });
  click.signedRequest = mark < 0 ? undefined : line.slice(0, mark);
  return click as JournalledClick;
}
