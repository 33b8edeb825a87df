// A line is a click's values, whether it spends a limit, any signed request, and an end mark, joined by U+001E.
// HTTP allows no such character, nor a newline, in a target or a header, so nothing needs escaping.
import type { JournalledClick } from "./click";
import { CLICK_COLUMNS, fromValues, toValues } from "./columns";

const SEPARATOR = "\x1e";
/** Without it, a line torn inside its last field would look whole. */
const END = "$";
const COLUMN_COUNT = Object.keys(CLICK_COLUMNS).length;

export function toJournalLine(click: JournalledClick): string {
  const values = toValues(click);
  values.push(Number(click.spendsLimit), click.signedRequest ?? "", END);
  return values.join(SEPARATOR);
}

/** Throws a SyntaxError for a line that is torn or is not a click. */
export function fromJournalLine(line: string): JournalledClick {
  const values = line.split(SEPARATOR);
  const click = fromValues(values);
  const whole = values.length === COLUMN_COUNT + 3 && values[COLUMN_COUNT + 2] === END;
  if (!whole || !(click.timeMs > 0)) throw new SyntaxError("Not a click");
  click.spendsLimit = values[COLUMN_COUNT] === "1";
  click.signedRequest = values[COLUMN_COUNT + 1] || undefined;
  return click;
}
