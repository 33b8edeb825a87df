import type { InnerList, Item } from "structured-headers";
import { type Failure, fail, isFailure } from "./failure";
import { type AgentAddress, locateAgent } from "./identity";
import { memoised, readDictionary } from "./parsing";
import type { Fields, Signature } from "./types";

/** The members of Signature-Agent by key. The legacy string is one member with no key. */
type Members = Map<string | undefined, AgentAddress | Failure>;

function readMember([value, parameters]: Item | InnerList): AgentAddress | Failure {
  const address = typeof value === "string" ? locateAgent(value) : undefined;
  if (!address) return fail("agent", "malformed", "Signature-Agent does not hold a quoted https URL.");
  if (parameters.size > 0)
    return fail("agent", "unsupported", "A Signature-Agent member with parameters must be ignored (draft §5.2.1).");
  return address;
}

const readMembers = memoised((text): Members | Failure => {
  const legacy = text.startsWith('"');
  const members = readDictionary(legacy ? `legacy=${text}` : text);
  if (!members || (legacy && members.size > 1)) {
    return fail("agent", "malformed", "Signature-Agent is neither a quoted string nor a Structured Field dictionary.");
  }
  return new Map([...members].map(([key, member]) => [legacy ? undefined : key, readMember(member)]));
});

/** A signature that wraps another covers that one's member too, and speaks only for its own. */
function ownMembers({ label, coverage }: Signature): (string | undefined)[] {
  const keys = coverage.agentMembers;
  if (keys.length === 1) return keys;
  if (keys.includes(label)) return [label];
  return keys.filter(
    (key) => !coverage.components.some(({ name, selector }) => name === "signature" && selector === key),
  );
}

/** The agent that a signature speaks for: the member that it covers, whatever its label (draft §5.2.2). */
export function claimOf(signature: Signature, fields: Fields): AgentAddress | Failure {
  const text = fields["signature-agent"];
  if (text === undefined) return fail("agent", "malformed", "The request has no Signature-Agent.");
  const members = readMembers(text);
  if (isFailure(members)) return members;
  const keys = ownMembers(signature);
  const [key] = keys;
  if (keys.length !== 1 || (key === undefined && members.size !== 1)) {
    return fail("agent", "missing-coverage", "It does not single out one member of Signature-Agent.");
  }
  const member = key === undefined ? members.values().next().value : members.get(key);
  return member ?? fail("agent", "malformed", `Signature-Agent has no member ${key}.`);
}

/** Every identity in Signature-Agent, covered or not. */
export function namedIdentities(fields: Fields): string[] {
  const members = readMembers(fields["signature-agent"] ?? "");
  return isFailure(members)
    ? []
    : [...members.values()].flatMap((member) => (isFailure(member) ? [] : member.identity));
}

/** The identity that a request names, however badly it is signed; "" when it names none. */
export function namedIdentity(signature: Signature | undefined, fields: Fields): string {
  const claim = signature && claimOf(signature, fields);
  return claim && !isFailure(claim) ? claim.identity : (namedIdentities(fields)[0] ?? "");
}
