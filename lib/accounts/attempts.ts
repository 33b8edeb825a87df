import { AppError } from "@/lib/base/errors";
import type { Services } from "@/lib/operations/services";
import { rateLimitHeaders } from "@/lib/stores/bucket-headers";
import type { Charge, Limit } from "@/lib/stores/bucket-types";
import { createBuckets } from "@/lib/stores/buckets";
import { hashToken } from "./tokens";

const limit = (name: string, points: number, seconds: number): Limit => ({
  name,
  reason: "sign-in-rate",
  budget: { points, seconds },
});

// One address runs out long before the account does, so a single guesser cannot lock its owner out.
const BY_BOTH = limit("sign-in", 10, 600);
const BY_ADDRESS = limit("sign-in-address", 50, 600);
const BY_ACCOUNT = limit("sign-in-account", 100, 3600);

export type Guesser = { addressKey: string; account: string };
export type LimitAttempts = (guesser: Guesser, attempt: () => Promise<Response>) => Promise<Response>;

/** Limits wrong passwords and codes. An attempt is paid for first, so that guesses sent together all count. */
export function createAttemptLimiter({ redis, tallies }: Services): LimitAttempts {
  const buckets = createBuckets(redis);
  return async (guesser, attempt) => {
    const receipt = await buckets.spend(charges(guesser, 1), Date.now());
    if (receipt.short) {
      tallies.add("throttled", receipt.short.limit.reason);
      const headers = rateLimitHeaders(receipt);
      throw new AppError("rate-limited", `Too many attempts. Try again in ${headers["retry-after"]} seconds.`, {
        headers,
      });
    }
    const response = await attempt();
    if (response.ok) await buckets.adjust(charges(guesser, -1), Date.now());
    return response;
  };
}

function charges({ addressKey, account }: Guesser, cost: number): Charge[] {
  // Hashed, because it is whatever was typed: of any length, and now and then a password.
  const accountKey = hashToken(account.toLowerCase());
  return [
    { limit: BY_BOTH, key: `${addressKey} ${accountKey}`, cost },
    { limit: BY_ADDRESS, key: addressKey, cost },
    { limit: BY_ACCOUNT, key: accountKey, cost },
  ];
}
