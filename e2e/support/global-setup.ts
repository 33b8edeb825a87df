import { execFileSync } from "node:child_process";
import startDatabase from "@/lib/testing/global-setup";

export default function setup() {
  execFileSync(process.execPath, ["scripts/prepare.mjs"], { stdio: "inherit" });
  return startDatabase();
}
