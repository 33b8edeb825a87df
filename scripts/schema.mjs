// The one Prisma schema, as each database needs it.
import fs from "node:fs";
import path from "node:path";

export const ROOT = path.join(import.meta.dirname, "..");
export const PROVIDERS = ["sqlite", "postgresql"];

/**
 * @param {string} provider
 * @returns {string}
 */
export function schemaFor(provider, folder = path.join(ROOT, "prisma/schema")) {
  const files = fs.readdirSync(folder).sort();
  const schema = files.map((name) => fs.readFileSync(path.join(folder, name), "utf8")).join("\n");
  return schema.replace('provider = "sqlite"', `provider = "${provider}"`);
}
