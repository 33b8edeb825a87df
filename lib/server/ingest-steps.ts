import { noteUnknownSigners } from "@/lib/agents/inbox-ingest";
import { storeSignedRequests } from "@/lib/agents/signed-requests";
import { addToRollups } from "@/lib/clicks/rollups/add";
import type { IngestStep } from "@/lib/clicks/store-clicks";
import { spendClickLimits } from "@/lib/links/spend-click-limits";
import { sketchTraffic } from "@/lib/policy/replay/stored-sketches";

/** All that is derived from clicks as they are stored. */
export const ingestSteps: IngestStep[] = [
  addToRollups,
  storeSignedRequests,
  noteUnknownSigners,
  spendClickLimits,
  sketchTraffic,
];
