import { AppError } from "./errors";

/** The whole of a body, or nothing as soon as it passes the limit. */
export async function readBody(chunks: AsyncIterable<Uint8Array>, limitBytes: number): Promise<Buffer | undefined> {
  const kept: Uint8Array[] = [];
  let bytes = 0;
  // Not `for await`, which on an early return would close the connection before the refusal could be sent.
  const reader = chunks[Symbol.asyncIterator]();
  for (let next = await reader.next(); !next.done; next = await reader.next()) {
    bytes += next.value.length;
    if (bytes > limitBytes) return void discard(reader).catch(() => {});
    kept.push(next.value);
  }
  return Buffer.concat(kept);
}

/** Left half read, a connection that is kept alive would never answer its next request. */
async function discard(reader: AsyncIterator<Uint8Array>): Promise<void> {
  while (!(await reader.next()).done);
}

export function parseJsonObject(body: Uint8Array): Record<string, unknown> {
  let fields: unknown;
  try {
    fields = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(body));
  } catch (error) {
    throw new AppError("invalid-input", `The body is not JSON in UTF-8: ${(error as Error).message}`);
  }
  if (fields?.constructor !== Object) throw new AppError("invalid-input", "The body must be a JSON object.");
  return fields as Record<string, unknown>;
}
