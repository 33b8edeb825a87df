// Runs a command with an empty PostgreSQL and Redis, named in CLUSTER_DATABASE_URL and CLUSTER_REDIS_URL.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { startPostgresql, startRedis } from "./servers";

const [postgresql, redis] = await Promise.all([startPostgresql(), startRedis()]);
const [command = "", ...args] = process.argv.slice(2);
const env = { ...process.env, CLUSTER_DATABASE_URL: postgresql.url, CLUSTER_REDIS_URL: redis.url };
[process.exitCode] = await once(spawn(command, args, { env, stdio: "inherit" }), "exit");
await Promise.all([postgresql.dispose(), redis.dispose()]);
