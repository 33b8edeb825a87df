import { notFound } from "next/navigation";
import { isAppError } from "@/lib/base/errors";

/** For what a page's address names: if that does not exist, or cannot, neither does the page. */
export function orNotFound<Found>(finding: Promise<Found>): Promise<Found> {
  return finding.catch((error) => {
    if (isAppError(error) && ["not-found", "invalid-input"].includes(error.code)) notFound();
    throw error;
  });
}
