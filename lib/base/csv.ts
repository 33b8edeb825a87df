export type CsvRow = readonly (string | number | null)[];
type Batches = AsyncIterable<readonly CsvRow[]> | Iterable<readonly CsvRow[]>;

// Without it Excel reads the file in the system's code page and garbles accents.
const BYTE_ORDER_MARK = "\uFEFF";
// https://owasp.org/www-community/attacks/CSV_Injection, with the full-width forms that some spreadsheets accept.
export const FORMULA = /^[=+\-@\t\r＝＋－＠]/;
const NEEDS_QUOTES = /[",\r\n]/;

function toCell(value: CsvRow[number]): string | number {
  if (!value || typeof value === "number") return value ?? "";
  const text = FORMULA.test(value) ? `'${value}` : value;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

// csv-stringify writes the same bytes, as the tests check, but takes longer over a row than all the rest of an export.
function toLines(rows: readonly CsvRow[]): string {
  return rows.map((row) => `${row.map(toCell).join(",")}\r\n`).join("");
}

async function* toChunks(header: CsvRow, batches: Batches): AsyncGenerator<string> {
  yield BYTE_ORDER_MARK + toLines([header]);
  for await (const rows of batches) if (rows.length > 0) yield toLines(rows);
}

/** An RFC 4180 file, written as its batches of rows arrive, in which no text runs as a formula. */
export function csvDownload(
  filename: string,
  header: CsvRow,
  batches: Batches,
): { filename: string; type: string; body: AsyncIterable<string> } {
  return { filename, type: "text/csv; charset=utf-8", body: toChunks(header, batches) };
}
