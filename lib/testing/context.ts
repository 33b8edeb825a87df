import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import { type Environment, loadSettings, type Settings } from "@/lib/base/settings";
import type { Role } from "@/lib/base/vocabulary";
import { migrate } from "@/lib/db/migrate";
import type { Actor } from "@/lib/operations/actor";
import { type Context, createContext } from "@/lib/operations/context";
import { closeServices, openServices } from "@/lib/operations/services";
import { createDatabase } from "./servers";

export const TEST_ORIGIN = "https://go.example.com";

/** A folder that is removed after the test. */
export function temporaryFolder(): string {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "signpost-test-"));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Settings for an empty data folder and an empty database of the kind under test. */
export async function createTestSettings(environment: Environment = {}): Promise<Settings> {
  const server = process.env.TEST_POSTGRESQL_URL;
  return loadSettings({
    PUBLIC_URL: TEST_ORIGIN,
    DATA_DIR: temporaryFolder(),
    DATABASE_URL: server && (await createDatabase(server)),
    DIRECTORY_ALLOW: "127.0.0.0/8",
    ...environment,
  });
}

export function testActor(role: Role, id = `test-${role}`): Actor {
  return { id, name: id, role, via: "session" };
}

/** A context on a new, migrated database. Call it inside a test; it is closed when that test ends. */
export async function createTestContext(options: { role?: Role; settings?: Partial<Settings> } = {}): Promise<Context> {
  const settings = { ...(await createTestSettings()), ...options.settings };
  await migrate(settings);
  const services = await openServices(settings);
  onTestFinished(() => closeServices(services));
  // Tests share a machine with other work, so they get no time limit.
  return { ...createContext(services, testActor(options.role ?? "admin")), checkpoint: async () => {} };
}
