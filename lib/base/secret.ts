import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

export function secretFile(dataDir: string): string {
  return path.join(dataDir, "secret");
}

/** The data folder's own secret, made on first use. */
export function storedSecret(dataDir: string): string {
  const file = secretFile(dataDir);
  if (!fs.existsSync(file)) {
    // A link fails if the name is taken, so two processes that start together agree on one whole secret.
    const draft = `${file}.${process.pid}`;
    fs.writeFileSync(draft, randomBytes(32).toString("base64url"), { mode: 0o600, flush: true });
    try {
      fs.linkSync(draft, file);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    } finally {
      fs.rmSync(draft);
    }
  }
  return fs.readFileSync(file, "utf8").trim();
}
