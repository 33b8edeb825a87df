import { cookies } from "next/headers";
import { PREFERENCE_COOKIES, THEMES, type Theme } from "@/components/shell/preferences";

/** What this browser prefers. It comes in cookies so that the first paint is already right, without an inline script. */
export async function readPreferences(): Promise<{ theme: Theme; timeZone: string }> {
  const jar = await cookies();
  return {
    theme: THEMES.find((theme) => theme === jar.get(PREFERENCE_COOKIES.theme)?.value) ?? "system",
    timeZone: knownZone(jar.get(PREFERENCE_COOKIES.timeZone)?.value ?? "UTC"),
  };
}

function knownZone(timeZone: string): string {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
    return timeZone;
  } catch {
    return "UTC";
  }
}
