import type { Redis, Result } from "ioredis";
import { type Charge, pointsPerMs, type Receipt } from "./bucket-types";

declare module "ioredis" {
  interface RedisCommander<Context> {
    takeFromBuckets(keyCount: number, ...keysAndArguments: (string | number)[]): Result<string[], Context>;
  }
}

// The arithmetic of bucket-memory.ts. Numbers travel as text, because Redis cuts a Lua number to an integer.
// A key expires once its bucket is full again; a count that never refills is restored from the database after a week.
const SCRIPT = `
local now, forced = tonumber(ARGV[1]), ARGV[2] == "1"
local function text(number) return string.format("%.17g", number) end
local buckets, short = {}, 0
for i, key in ipairs(KEYS) do
  local function argument(n) return tonumber(ARGV[2 + (i - 1) * 5 + n]) end
  local b = { points = argument(1), perMs = argument(2), cost = argument(3), observed = argument(4) == 1 }
  local level = redis.call("HMGET", key, "spent", "at")
  b.at = tonumber(level[2]) or now
  local spent = (tonumber(level[1]) or 0) - math.max(0, now - b.at) * b.perMs
  b.left = math.max(0, b.points - math.max(spent, argument(5)))
  if short == 0 and not forced and b.left < (b.cost == 0 and 1 or b.cost) then short = i end
  buckets[i] = b
end
local reply = { text(short) }
for i, b in ipairs(buckets) do
  if short == 0 or (buckets[short].observed and not b.observed) then
    b.left = math.min(b.points, math.max(0, b.left - b.cost))
    local spent = b.points - b.left
    redis.call("HSET", KEYS[i], "spent", text(spent), "at", text(math.max(b.at, now)))
    redis.call("PEXPIRE", KEYS[i], b.perMs > 0 and math.ceil(spent / b.perMs) + 5000 or 604800000)
  end
  reply[i + 1] = text(b.left)
end
return reply`;

export type TakeShared = (charges: readonly Charge[], nowMs: number, forced: boolean) => Promise<Receipt>;

/** Token buckets that all nodes share: any number of charges in one round trip. */
export function sharedBuckets(redis: Redis): TakeShared {
  redis.defineCommand("takeFromBuckets", { lua: SCRIPT });
  return async (charges, nowMs, forced) => {
    const parameters = [...charges.map(keyOf), nowMs, Number(forced), ...charges.flatMap(argumentsOf)];
    const [short = 0, ...left] = (await redis.takeFromBuckets(charges.length, ...parameters)).map(Number);
    return { charges, left, short: charges[short - 1] };
  };
}

/** The rate is part of the key, so that a budget with a new rate starts full. */
function keyOf({ limit, key }: Charge): string {
  return `bucket:${limit.name}:${pointsPerMs(limit.budget)}:${key}`;
}

function argumentsOf({ limit: { budget }, cost, observed = false, spentAtLeast = 0 }: Charge): number[] {
  return [budget.points, pointsPerMs(budget), cost, Number(observed), spentAtLeast];
}
