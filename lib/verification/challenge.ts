import { TAG } from "./types";

/** What a refused client should sign (draft §5.3). With @path, even a signature with no nonce opens a gate once. */
export const ACCEPT_SIGNATURE = `sig1=("@authority" "@method" "@path" "signature-agent";key="sig1");created;expires;tag="${TAG}"`;
