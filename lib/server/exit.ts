import { isAppError } from "@/lib/base/errors";
import { explainDatabaseError } from "@/lib/db/errors";

/** One line for an error that the user can mend; the whole stack for one of ours. */
export function exitWithError(error: unknown): never {
  const known = isAppError(error) ? error : explainDatabaseError(error);
  console.error(known ? `signpost: ${known.message}` : error);
  process.exit(1);
}
