import fs from "node:fs";
import path from "node:path";

const DEBIAN_POSTGRESQL = "/usr/lib/postgresql";

/**
 * Looks on PATH, and where Debian keeps its servers.
 * @param {string} name
 * @returns {string | undefined}
 */
export function findProgram(name) {
  const versions = fs.existsSync(DEBIAN_POSTGRESQL) ? fs.readdirSync(DEBIAN_POSTGRESQL) : [];
  const folders = [
    ...(process.env.PATH ?? "").split(path.delimiter),
    "/usr/sbin",
    ...versions.map((version) => path.join(DEBIAN_POSTGRESQL, version, "bin")),
  ];
  return folders.map((folder) => path.join(folder, name)).find(fs.existsSync);
}
