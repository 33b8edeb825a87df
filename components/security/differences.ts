export type Difference = { path: string; was: string | undefined; is: string | undefined };

/** The fields that differ between two JSON values, each by its dotted path. Lists are compared whole. */
export function differences(before: unknown, after: unknown, path: string[] = []): Difference[] {
  const [from, to] = [before ?? {}, after ?? {}];
  if (isRecord(from) && isRecord(to)) {
    return Object.keys({ ...from, ...to }).flatMap((name) =>
      differences(own(from, name), own(to, name), [...path, name]),
    );
  }
  const [was, is] = [before, after].map((value) => (value === null ? undefined : JSON.stringify(value)));
  return was === is ? [] : [{ path: path.join("."), was, is }];
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && !Array.isArray(value);
}

function own(record: Record<string, unknown>, name: string): unknown {
  return Object.hasOwn(record, name) ? record[name] : undefined;
}
