import { Temporal } from "temporal-polyfill";
import { z } from "zod";

/** Each library takes names that the other refuses: Intl takes IST, which is several zones, and Temporal a whole date. */
function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
    Temporal.Now.zonedDateTimeISO(timeZone);
    return true;
  } catch {
    return false;
  }
}

export const timeZoneSchema = z.string().max(64).refine(isTimeZone, "Use an IANA time zone, such as Europe/Berlin.");
