import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "@/lib/testing/context";
import { loadSettings } from "./settings";

test("the defaults listen on loopback, trust only loopback, and keep one private secret", () => {
  const environment = { DATA_DIR: temporaryFolder(), DATABASE_URL: "" };
  const settings = loadSettings(environment);
  expect(settings).toMatchObject({
    host: "127.0.0.1",
    publicUrl: "http://localhost:3000",
    trustedProxies: ["loopback"],
    directoryAllow: [],
    databaseUrl: undefined,
  });
  expect(loadSettings(environment).secret).toBe(settings.secret);
  expect(loadSettings({ DATA_DIR: temporaryFolder() }).secret).not.toBe(settings.secret);
  expect(fs.statSync(path.join(settings.dataDir, "secret")).mode & 0o077).toBe(0);
});

test("an origin is taken as people write it", () => {
  const { publicUrl } = loadSettings({ DATA_DIR: temporaryFolder(), PUBLIC_URL: "HTTPS://Go.Example.com:443/" });
  expect(publicUrl).toBe("https://go.example.com");
});

test.each([
  ["PORT", "http"],
  ["PORT", "70000"],
  ["PUBLIC_URL", "go.example.com"],
  ["PUBLIC_URL", "https://example.com/go"],
  ["DATABASE_URL", "mysql://user:hunter2@localhost/db"],
  ["REDIS_URL", "localhost:6379"],
  ["SECRET", "hunter2"],
  ["TRUSTED_PROXIES", "everyone"],
  ["TRUSTED_PROXIES", "0.0.0.0/0"],
  ["DIRECTORY_ALLOW", "10.0.0.0/33"],
  ["DATA_DIR", "/dev/null/data"],
])("%s=%s is refused in one line that names it and repeats no secret", (name, value) => {
  expect(() => loadSettings({ DATA_DIR: temporaryFolder(), [name]: value })).toThrow(
    new RegExp(`^${name} must(?!.*hunter2).*$`),
  );
});
