import { LRUCache } from "lru-cache";
import {
  type Dictionary,
  type InnerList,
  type Item,
  isInnerList,
  parseDictionary,
  serializeInnerList,
  serializeItem,
} from "structured-headers";

/** An agent repeats most of its header text on every request. What was read from it is kept, in at most 256 KB of text. */
export function memoised<Result extends object>(read: (text: string) => Result): (text: string) => Result {
  const results = new LRUCache<string, Result>({
    max: 512,
    maxSize: 256_000,
    sizeCalculation: (_, text) => text.length + 1,
  });
  return (text) => {
    let result = results.get(text);
    if (result === undefined) {
      result = read(text);
      results.set(text, result);
    }
    return result;
  };
}

/** Undefined when the text is not an RFC 9651 Dictionary. */
export function readDictionary(text: string): Dictionary | undefined {
  try {
    return parseDictionary(text);
  } catch {
    return undefined;
  }
}

export function serializeMember(member: Item | InnerList): string {
  return isInnerList(member) ? serializeInnerList(member) : serializeItem(member);
}
