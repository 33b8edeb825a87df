import fc from "fast-check";
import { expect, test } from "vitest";
import { signatureBase } from "./base";
import { namedIdentity } from "./claim";
import { checkDigest } from "./digest";
import { isFailure } from "./failure";
import { locateAgent } from "./identity";
import { readPlainSignature } from "./plain-signature";
import { parseSignatures, readSignatures } from "./signatures";

const PARAMETERS = ';created=1700000000;expires=1700000060;keyid="k";alg="ed25519";nonce="bm9uY2U=";tag="web-bot-auth"';
const SEEDS = [
  {
    "signature-agent": '"https://agent.example"',
    "signature-input": `sig1=("@authority" "signature-agent")${PARAMETERS}`,
    signature: "sig1=:c2lnbmF0dXJlcw==:",
  },
  {
    "signature-agent": 'a="https://agent.example/keys?v=%7e", b="https://[::1]:8443"',
    "signature-input": `a=("@query-param";name="q" "content-digest";sf "signature-agent";key="a")${PARAMETERS}, b=("signature";key="a")${PARAMETERS}`,
    signature: "a=:AAAA:, b=:AAAB:",
    "content-digest": "sha-256=:AAAA:",
  },
];
const PIECES = [
  ...'"\\();=,: \t*@%?-.019azZ/+é\0',
  "",
  ";created=1",
  ';tag="x"',
  ";a=@1",
  ";a=@999999999999999",
  ';a=%"%0a"',
  ";a=1.50",
  ";sf",
  "==",
  "%65",
  "\u{1f600}",
];

const edits = fc.array(fc.tuple(fc.nat(3), fc.nat(400), fc.nat(3), fc.constantFrom(...PIECES)), {
  minLength: 1,
  maxLength: 3,
});
const mutated = fc.tuple(fc.constantFrom(...SEEDS), edits).map(([seed, changes]) => {
  const fields = { ...seed };
  for (const [which, at, dropped, piece] of changes) {
    const name = Object.keys(seed)[which] ?? "signature-input";
    const index = at % (fields[name].length + 1);
    fields[name] = fields[name].slice(0, index) + piece + fields[name].slice(index + dropped);
  }
  return fields;
});
const runs = { seed: 3, numRuns: Number(process.env.FUZZ_RUNS ?? 5000) };

function readEverything(fields) {
  const message = { method: "GET", scheme: "https", authority: "go.example.com", target: "/a?q=%ff", fields };
  for (const signature of readSignatures(fields)) {
    const identity = namedIdentity(isFailure(signature) ? undefined : signature, fields);
    if (!/^(https:\/\/[!-~]+)?$/.test(identity)) return false;
    if (identity && locateAgent(identity)?.identity !== identity) return false;
    if (isFailure(signature)) continue;
    checkDigest(signature, message, () => "");
    const base = signatureBase(signature, message);
    if (!isFailure(base) && base.split("\n").length !== signature.coverage.components.length + 1) return false;
  }
  return true;
}

test(
  "no header text throws, or adds a line to the base",
  () => fc.assert(fc.property(mutated, readEverything), runs),
  0,
);

test("whatever the quick reader accepts, the general parser reads alike", () => {
  const facts = ({ value, ...signature }) => ({ ...signature, bytes: Buffer.from(value, "base64") });
  let accepted = 0;
  const property = fc.property(mutated, ({ "signature-input": input, signature }) => {
    const plain = readPlainSignature(input, signature);
    if (!plain) return;
    accepted++;
    expect(parseSignatures(input, signature).map(facts)).toEqual([facts(plain)]);
  });
  fc.assert(property, runs);
  expect(accepted).toBeGreaterThan(100);
}, 0);

test.each([
  ["https://Agent.Example:443", "https://agent.example"],
  ["https://agent.example/", "https://agent.example"],
  ["https://agent.example/.well-known/http-message-signatures-directory?v=2", "https://agent.example"],
  ["https://agent.example/a/../%7etenant/%2fkeys?v=2", "https://agent.example/~tenant/%2Fkeys"],
  ["https://agent.example:8443/keys", "https://agent.example:8443/keys"],
  ["https://agent.example@evil.example", undefined],
  ["https://agent.example\\@evil.example", undefined],
  ["https://agent.example/%7%65keys", undefined],
  ["https://agent.example/\0", undefined],
  ["https:///agent.example", undefined],
  ["https:agent.example", undefined],
  ["agent.example", undefined],
  [`https://agent.example/${"a".repeat(500)}`, undefined],
])("%s names %s", (value, identity) => expect(locateAgent(value)?.identity).toBe(identity));

test("a date too large for JavaScript throws nothing", () => {
  const fields = { ...SEEDS[0], "signature-input": `${SEEDS[0]["signature-input"]};a=@999999999999999` };
  expect(readEverything(fields)).toBe(true);
});

test("a directory is fetched with its query", () => {
  expect(locateAgent("https://agent.example/keys?v=2#top").directoryUrl).toBe("https://agent.example/keys?v=2");
});
