import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { onTestFinished } from "vitest";
import { temporaryFolder } from "./context";
import { findProgram, supervise } from "./servers";

/** A real nginx on a loopback port, for one test. `server` is the inside of its server block; a cache zone named "all" is at hand. */
export async function startNginx(port: number, server: string): Promise<void> {
  const folder = temporaryFolder();
  const temporaryPaths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${name};`,
  );
  const configuration = `daemon off; pid nginx.pid; error_log stderr notice;
    ${process.getuid?.() === 0 ? "user root;" : ""}
    events {}
    http {
      access_log off; ${temporaryPaths.join(" ")}
      proxy_cache_path cache keys_zone=all:1m;
      server { listen 127.0.0.1:${port}; ${server} }
    }`;
  fs.writeFileSync(path.join(folder, "nginx.conf"), configuration);
  const launch = () => spawn(findProgram("nginx") ?? "nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]);
  onTestFinished((await supervise(`http://127.0.0.1:${port}`, launch, /start worker process/)).dispose);
}
