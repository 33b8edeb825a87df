import type { IngestStep } from "@/lib/clicks/store-clicks";

/** All that is derived from clicks as they are stored. */
export const ingestSteps: IngestStep[] = [];
