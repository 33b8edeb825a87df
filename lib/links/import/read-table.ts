import { isUtf8 } from "node:buffer";
import Papa from "papaparse";
import { batches } from "@/lib/base/batches";
import { AppError, invalidField } from "@/lib/base/errors";
import { readBody } from "@/lib/base/read-body";
import { FILE_TOO_LARGE, MAX_FILE_BYTES, MAX_ROWS, TOO_MANY_ROWS } from "./fields";

/** `line` is where the row starts in the file; in JSON, the item's position. */
export type Row = { line: number; cells: string[] };

/** A file's non-empty rows, in slices that take a few milliseconds each. It can be read more than once. */
export type Table = { slices(): Iterable<Row[]> };

const DELIMITERS = [",", ";", "\t", "|"];
const SLICE_CHARACTERS = 100_000;
const MAX_ROW_CHARACTERS = 1_000_000;
const MAX_KEYS = 200;

export async function readText(file: AsyncIterable<Uint8Array>): Promise<string> {
  const bytes = await readBody(file, MAX_FILE_BYTES);
  if (!bytes) throw new AppError("too-large", FILE_TOO_LARGE);
  const fault = !isUtf8(bytes) ? "is not UTF-8" : bytes.includes(0) && "has NUL bytes, so it is not UTF-8 text";
  if (fault) throw invalidField("file", `The file ${fault}. Save it as “CSV UTF-8” and import it again.`);
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
}

/** The ways in which the text could be a table. The header decides between them. */
export function possibleTables(text: string): Table[] {
  if (/^\s*(\{\s*"|\[\s*[{\]])/.test(text)) return [jsonTable(text)];
  return DELIMITERS.map((delimiter) => ({ slices: () => csvSlices(text, delimiter) }));
}

function* csvSlices(text: string, delimiter: string): Iterable<Row[]> {
  const parser = new Papa.Parser({ delimiter, newline: "\n" });
  let line = 1;
  for (let start = 0, length = SLICE_CHARACTERS; start < text.length; ) {
    const hasMore = start + length < text.length;
    const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(
      text.slice(start, start + length),
      0,
      hasMore,
    );
    const isRowCut = hasMore && data.length === 0;
    if (isRowCut && length < MAX_ROW_CHARACTERS) {
      length = MAX_ROW_CHARACTERS;
      continue;
    }
    // A stray quote swallows the rows after it, so nothing from there on can be trusted.
    const brokenAt = isRowCut ? 0 : errors.find(({ row = 0 }) => row < data.length)?.row;
    const rows: Row[] = [];
    for (const cells of data.slice(0, brokenAt)) {
      if (cells.some((cell) => cell.trim() !== "")) rows.push({ line, cells });
      line += 1 + cells.reduce((breaks, cell) => breaks + (cell.includes("\n") ? cell.split("\n").length - 1 : 0), 0);
    }
    yield rows;
    if (brokenAt !== undefined) throw brokenQuote(line);
    start += hasMore ? meta.cursor : length;
    length = SLICE_CHARACTERS;
  }
}

function brokenQuote(line: number): AppError {
  return invalidField("file", `Line ${line} has a cell whose quotes do not close. Write a quote inside quotes twice.`);
}

/** A list of objects, bare or in an envelope such as Kutt's `data`. Their keys are the header. */
function jsonTable(text: string): Table {
  const parsed = parseJson(text);
  const list: unknown[] | undefined = Array.isArray(parsed) ? parsed : Object.values(parsed).find(Array.isArray);
  if (!list)
    throw invalidField("file", "The JSON must be a list of links, or an object with that list as one of its values.");
  if (list.length > MAX_ROWS) throw new AppError("too-large", TOO_MANY_ROWS);
  const items = list.map((item): Record<string, unknown> => Object(item));
  const header = keysOf(items);
  function* rows(): Iterable<Row> {
    yield { line: 0, cells: header };
    for (const [n, item] of items.entries()) yield { line: n + 1, cells: header.map((key) => toCell(item[key])) };
  }
  return { slices: () => batches(rows(), 1000) };
}

/** Of every item, because a key such as “banned” may be there only where it is true. */
function keysOf(items: object[]): string[] {
  const keys = new Set<string>();
  for (const item of items) {
    for (const key in item) keys.add(key);
    if (keys.size > MAX_KEYS) throw invalidField("file", `The file’s items have over ${MAX_KEYS} different keys.`);
  }
  return [...keys];
}

function parseJson(text: string): object {
  // Two characters of nesting take some fifty bytes once parsed, so they are counted first.
  const openings = /[[{]/g;
  for (let count = 0; openings.test(text); count++) {
    if (count > 5 * MAX_ROWS) throw new AppError("too-large", TOO_MANY_ROWS);
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    throw invalidField("file", `The file looks like JSON but cannot be read: ${(error as Error).message}`);
  }
}

function toCell(value: unknown): string {
  return Array.isArray(value) ? value.map((item) => toText(item?.name ?? item)).join("|") : toText(value);
}

function toText(value: unknown): string {
  return typeof value === "object" ? "" : String(value ?? "");
}
