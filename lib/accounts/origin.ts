import { AppError } from "@/lib/base/errors";
import type { Settings } from "@/lib/base/settings";

/** A browser attaches cookies to a write whichever page asked for it, but always says which page that was. */
export function requireOwnOrigin({ publicUrl }: Settings, headers: Headers): void {
  if (headers.get("origin") === publicUrl) return;
  throw new AppError("forbidden", `This works only from ${publicUrl}. Open that address, or change PUBLIC_URL.`);
}
