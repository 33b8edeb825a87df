/** Prints a Markdown table's head, and returns a function that prints a row as soon as it is measured. */
export function table(title: string, columns: string[]): (...cells: (string | number)[]) => void {
  const row = (...cells: (string | number)[]): void => console.log(`| ${cells.map(format).join(" | ")} |`);
  console.log();
  row(title, ...columns);
  row("---", ...columns.map(() => "---:"));
  return row;
}

function format(cell: string | number): string {
  if (typeof cell === "string") return cell;
  return cell.toLocaleString("en", { maximumFractionDigits: cell < 10 ? 1 : 0 });
}

export async function timeMs(work: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}
