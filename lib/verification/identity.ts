export const WELL_KNOWN_PATH = "/.well-known/http-message-signatures-directory";
export const MAX_AGENT_URL_LENGTH = 500;

/** The URL parser would mend these, or pass them: with a stray "%", normalising twice would give another identity. */
const NOT_IN_A_URI = /[\\"\s\p{Cc}\p{Cs}]|%(?![0-9a-f]{2})/iu;

export type AgentAddress = {
  /** The origin, or else the key set's URL less its query. */
  identity: string;
  directoryUrl: string;
};

/** RFC 3986 §6.2.2: the one step of normalisation that the URL parser leaves undone. */
function normaliseEscapes(path: string): string {
  return path.replace(/%[0-9a-f]{2}/gi, (escaped) => {
    const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
    return /[\w.~-]/.test(character) ? character : escaped.toUpperCase();
  });
}

/** Who a Signature-Agent value names, and where their keys are (draft §4, §5.5). Undefined unless it is an https URL. */
export function locateAgent(value: string): AgentAddress | undefined {
  if (value.length > MAX_AGENT_URL_LENGTH || !/^https:\/\/[^/]/i.test(value)) return undefined;
  if (NOT_IN_A_URI.test(value) || !URL.canParse(value)) return undefined;
  const url = new URL(value);
  if (url.username || url.password || url.href.length > MAX_AGENT_URL_LENGTH) return undefined;
  const path = url.pathname === "/" ? WELL_KNOWN_PATH : normaliseEscapes(url.pathname);
  return {
    identity: path === WELL_KNOWN_PATH ? url.origin : url.origin + path,
    directoryUrl: url.origin + path + url.search,
  };
}
