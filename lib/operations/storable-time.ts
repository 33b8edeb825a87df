import { z } from "zod";

/** A check for ISO 8601 text. An offset can carry a time out of the years that both databases hold. */
export const storableTime = z.refine<string>((text) => {
  const year = new Date(text).getUTCFullYear();
  return !(year < 1 || year > 9999);
}, "Choose a time in the years 1 to 9999.");
