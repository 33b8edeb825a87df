// Loaded into Next.js with `node --import`, ahead of its first request.
import { stampEveryRequest } from "./stamp-request";

if (!process.env.SIGNPOST_BEHIND_EDGE) stampEveryRequest();

// The parent holds the other end of stdin, so this ends Next.js even if the parent is killed.
process.stdin.on("end", () => process.exit()).resume();
