/** A copy to keep. Text cut from a header would otherwise hold the whole header in memory. */
export function detach(text: string): string {
  return Buffer.from(text).toString();
}
