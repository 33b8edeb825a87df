export type Format = "json" | "md";

const FORMAT = /^_format=(json|md)$/;

/** The machine-readable answer that a request asks for. Any other `_format` is the destination's business. */
export function formatOf(target: string): Format | undefined {
  if (!target.includes("_format=")) return undefined;
  const parameter = rawQuery(target)
    .split("&")
    .find((each) => FORMAT.test(each));
  return parameter?.slice("_format=".length) as Format | undefined;
}

/** The visitor's query as it was sent, less the `_format` that was meant for us. */
export function queryToForward(target: string): string {
  const query = rawQuery(target);
  if (!query.includes("_format=")) return query;
  return query
    .split("&")
    .filter((each) => !FORMAT.test(each))
    .join("&");
}

function rawQuery(target: string): string {
  const start = target.indexOf("?");
  return start < 0 ? "" : target.slice(start + 1);
}
