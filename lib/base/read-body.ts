/** The whole of a body, or nothing as soon as it passes the limit. */
export async function readBody(chunks: AsyncIterable<Uint8Array>, limitBytes: number): Promise<Buffer | undefined> {
  const kept: Uint8Array[] = [];
  let bytes = 0;
  // Not `for await`, which on an early return would close the connection before the refusal could be sent.
  const reader = chunks[Symbol.asyncIterator]();
  for (let next = await reader.next(); !next.done; next = await reader.next()) {
    bytes += next.value.length;
    if (bytes > limitBytes) return undefined;
    kept.push(next.value);
  }
  return Buffer.concat(kept);
}
