import { cookies } from "next/headers";
import { PREFERENCE_COOKIES, THEMES, type Theme } from "@/components/shell/preferences";
import { timeZoneSchema } from "@/lib/base/time-zone";

/** What this browser prefers. It comes in cookies so that the first paint is already right, without an inline script. */
export async function readPreferences(): Promise<{ theme: Theme; timeZone: string }> {
  const jar = await cookies();
  return {
    theme: THEMES.find((theme) => theme === jar.get(PREFERENCE_COOKIES.theme)?.value) ?? "system",
    timeZone: timeZoneSchema.catch("UTC").parse(jar.get(PREFERENCE_COOKIES.timeZone)?.value),
  };
}
