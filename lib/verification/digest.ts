import { arrayBufferToBase64 } from "structured-headers";
import { type Failure, fail } from "./failure";
import { readDictionary } from "./parsing";
import type { Message, Signature, Trust } from "./types";

const HASHES = [
  ["sha-256", "sha256"],
  ["sha-512", "sha512"],
] as const;

/** A signature binds the body only through Content-Digest, so each covered digest must be the body's (RFC 9530). */
export function checkDigest(
  { coverage }: Signature,
  { fields, body }: Message,
  hash: Trust["hash"],
): Failure | undefined {
  if (!coverage.names.has("content-digest")) return undefined;
  if (body === "withheld")
    return fail("digest", "unsupported", "It covers Content-Digest, and the body is not at hand.");
  const digests = readDictionary(fields["content-digest"] ?? "");
  if (!digests) return fail("digest", "malformed", "Content-Digest is not a Structured Field dictionary.");
  const covered = HASHES.filter(
    ([key]) =>
      digests.has(key) &&
      coverage.components.some(({ name, selector = key }) => name === "content-digest" && selector === key),
  );
  if (covered.length === 0) return fail("digest", "unsupported", "No sha-256 or sha-512 digest is covered.");
  const wrong = covered.find(([key, algorithm]) => {
    const digest = digests.get(key)?.[0];
    return (
      !(digest instanceof ArrayBuffer) || arrayBufferToBase64(digest) !== hash(algorithm, body ?? new Uint8Array())
    );
  });
  return wrong && fail("digest", "bad-signature", `The body does not match its ${wrong[0]} digest.`);
}
