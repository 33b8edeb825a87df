import { batches } from "@/lib/base/batches";
import { invalidField } from "@/lib/base/errors";
import { slugProblem } from "../slug";
import { type ColumnMatch, FIELD_NAMES, FIELDS } from "./fields";
import { parsePairs } from "./import-schema";
import { possibleTables, type Row, type Table } from "./read-table";

/** `headerLine` is the last line before the links, whether or not it names the columns. */
export type Layout = { table: Table; header: string[]; headerLine: number; sample: string[][]; columns: ColumnMatch };

const ROWS_SEARCHED = 30;
const WEB_ADDRESS = /^\s*https?:\/\/\S+\s*$/i;

/** Finds the separator and the header together: the pair under which most columns mean something. */
export function findLayout(text: string): Layout {
  const layouts = possibleTables(text).flatMap((table) => {
    const [firstSlice = []] = table.slices();
    return layoutOf(table, firstSlice.slice(0, 2 * ROWS_SEARCHED)) ?? [];
  });
  const [best] = layouts.sort((a, b) => score(b) - score(a));
  if (!best)
    throw invalidField(
      "file",
      text.trim() === "" ? "The file is empty." : "The file has no rows, or its first has a quote that does not close.",
    );
  return best;
}

function score({ columns, header }: Layout): number {
  return (isUsable(columns) ? 1000 : 0) + 10 * Object.keys(columns).length + Math.min(header.length, 9);
}

function layoutOf(table: Table, rows: Row[]): Layout | undefined {
  const named = rows.slice(0, ROWS_SEARCHED).find(({ cells }) => isUsable(matchNames(cells)));
  const firstLink = rows.find(({ cells }) => cells.some((cell) => WEB_ADDRESS.test(cell)));
  const headerRow = named ?? (firstLink ? headerAbove(firstLink, rows) : rows[0]);
  const header = headerRow?.cells.map((cell) => cell.trim()) ?? firstLink?.cells.map((_, n) => `Column ${n + 1}`);
  if (!header) return undefined;
  const headerLine = headerRow?.line ?? (firstLink?.line ?? 1) - 1;
  const sample = rows.filter(({ line }) => line > headerLine).map(({ cells }) => cells);
  return { table, header, headerLine, sample, columns: matchContents(matchNames(header), header, sample) };
}

/** Not simply the row before, which may be a link with a bad destination and would then vanish without an error. */
function headerAbove(firstLink: Row, rows: Row[]): Row | undefined {
  const filled = ({ cells }: Row): number => cells.filter((cell) => cell.trim() !== "").length;
  const known = ({ cells }: Row): number => Object.keys(matchNames(cells)).length;
  const candidates = rows.filter(
    (row) => row.line < firstLink.line && row.cells.length >= firstLink.cells.length && filled(row) > 1,
  );
  return candidates.sort((a, b) => known(b) - known(a) || filled(b) - filled(a))[0];
}

const comparable = (name: string): string =>
  name
    .slice(0, 100)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\(.*\)|[^\p{L}\d]/gu, "");

function matchNames(header: string[]): ColumnMatch {
  const unmatched = header.slice(0, 500).map(comparable);
  const columns: ColumnMatch = {};
  for (const field of FIELD_NAMES) {
    const index = FIELDS[field].names
      .split(" ")
      .map((name) => unmatched.indexOf(name))
      .find((at) => at >= 0);
    if (index === undefined) continue;
    columns[field] = index;
    unmatched[index] = "";
  }
  // Beside a column of short links, “Source” or “Code” may well mean something else.
  const isSurelySlug = /^(slug|shortcode|keyword|slashtag)$/.test(comparable(header[columns.slug ?? -1] ?? ""));
  if (columns.shortUrl !== undefined && !isSurelySlug) delete columns.slug;
  return columns;
}

/** Where names say nothing, a column is taken for what it holds, but only if no other could be. */
function matchContents(named: ColumnMatch, header: string[], sample: string[][]): ColumnMatch {
  const theOnly = (fits: (cell: string) => boolean): number | undefined => {
    const fitting = [...header.keys()].filter(
      (index) =>
        !Object.values(named).includes(index) &&
        sample.filter((cells) => fits(cells[index]?.trim() ?? "")).length > sample.length / 2,
    );
    return fitting.length === 1 ? fitting[0] : undefined;
  };
  const url = named.url ?? theOnly((cell) => WEB_ADDRESS.test(cell));
  const slug = hasAddress(named)
    ? named.slug
    : theOnly((cell) => /\p{L}/u.test(cell) && !cell.includes(":") && !slugProblem(cell.replace(/^\/|\/$/g, "")));
  return { ...named, ...(url !== undefined && { url }), ...(slug !== undefined && { slug }) };
}

const hasAddress = (columns: ColumnMatch): boolean =>
  (columns.slug ?? columns.shortUrl ?? columns.otherShortUrls) !== undefined;
const isUsable = (columns: ColumnMatch): boolean => columns.url !== undefined && hasAddress(columns);

/** Applies the user's corrections, and insists on a slug and a destination. */
export function settleColumns({ header, columns: matched }: Layout, corrections: string | undefined): ColumnMatch {
  const chosen: ColumnMatch = {};
  for (const [name, column] of parsePairs(corrections)) {
    const field = FIELD_NAMES.find((each) => each === name);
    if (!field) throw invalidField("columns", `“${name}” is not one of ${FIELD_NAMES.join(", ")}.`);
    const index = /^\d+$/.test(column) ? Number(column) - 1 : header.map(comparable).indexOf(comparable(column));
    if (column !== "" && header[index] === undefined)
      throw invalidField("columns", `The file has no column “${column}”.`);
    chosen[field] = column === "" ? undefined : index;
  }
  const kept = Object.entries(matched).filter(([, index]) => !Object.values(chosen).includes(index));
  const columns = { ...Object.fromEntries(kept), ...chosen };
  if (isUsable(columns)) return columns;
  const [missing, field] = columns.url === undefined ? ["destination", "url"] : ["slug or short link", "slug"];
  const found = header.join(", ").slice(0, 300);
  throw invalidField(
    "columns",
    `No column looks like the ${missing}. Name it, as in ${field}=2. The header is: ${found}`,
  );
}

/** The rows under the header, in batches that one short transaction can store. */
export function batchesOf(layout: Layout, size: number): Iterable<Row[]> {
  return batches(rowsOf(layout), size);
}

function* rowsOf({ table, headerLine }: Layout): Iterable<Row> {
  for (const slice of table.slices()) yield* slice.filter(({ line }) => line > headerLine);
}
