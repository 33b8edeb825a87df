import { z } from "zod";
import { AppError, invalidField } from "@/lib/base/errors";
import { readBody } from "@/lib/base/read-body";
import type { Services } from "@/lib/operations/services";
import { addressKeyOf, clientAddress, trustProxies } from "@/lib/visitors/address";
import { createAttemptLimiter } from "./attempts";
import { ADDRESS_HEADER, createAuth } from "./auth";
import { authenticate } from "./authenticate";
import { PASSWORD_LENGTH } from "./limits";
import { requireOwnOrigin } from "./origin";

const PREFIX = "/api/auth";
const LARGEST_BODY_BYTES = 4096;

/** better-auth has dozens of endpoints. Only these can be reached, each with the field that holds its guess, if any. */
const ENDPOINTS = new Map([
  ["POST /sign-in/email", "password"],
  ["POST /sign-in/social", undefined],
  ["GET /callback/oidc", undefined],
  ["POST /sign-out", undefined],
  ["POST /change-password", "currentPassword"],
  ["POST /two-factor/enable", "password"],
  ["POST /two-factor/disable", "password"],
  ["POST /two-factor/generate-backup-codes", "password"],
  ["POST /two-factor/verify-totp", "code"],
  ["POST /two-factor/verify-backup-code", "code"],
]);

const WRONG_GUESSES: Record<string, string> = {
  INVALID_EMAIL_OR_PASSWORD: "The email address or the password is wrong.",
  INVALID_PASSWORD: "That is not your password.",
  INVALID_CODE: "That code is wrong. Check the clock on your device.",
  INVALID_BACKUP_CODE: "That code is wrong, or has been used.",
};

export type AuthEndpoint = (request: Request, peerAddress: string) => Promise<Response>;

/** Everything under /api/auth. It throws an AppError for what it refuses. */
export function createAuthEndpoint(services: Services): AuthEndpoint {
  const { settings } = services;
  const auth = createAuth(services);
  const limitAttempts = createAttemptLimiter(services);
  const trusted = trustProxies(settings.trustedProxies);

  return async (request, peerAddress) => {
    const { method } = request;
    const { pathname, search } = new URL(request.url);
    const endpoint = `${method} ${pathname.slice(PREFIX.length)}`;
    if (!ENDPOINTS.has(endpoint)) throw new AppError("not-found", "There is no such call. Accounts are by invitation.");
    if (method === "POST") requireOwnOrigin(settings, request.headers);

    const address = clientAddress(peerAddress, request.headers.get("x-forwarded-for") ?? undefined, trusted);
    const headers = new Headers(request.headers);
    headers.set(ADDRESS_HEADER, address);
    const body = request.body ? await readText(request.body) : undefined;
    const forward = (): Promise<Response> =>
      auth(new Request(settings.publicUrl + pathname + search, { method, headers, body }));

    const guessField = ENDPOINTS.get(endpoint);
    if (!guessField) return explain(await forward(), "");
    const addressKey = addressKeyOf(address);
    // Between password and code there is no session yet. There, better-auth locks the account after ten wrong codes.
    const account =
      endpoint === "POST /sign-in/email" ? await emailIn(body) : (await authenticate(services, headers))?.id;
    return explain(await limitAttempts({ addressKey, account: account ?? addressKey }, forward), guessField);
  };
}

async function readText(body: ReadableStream<Uint8Array>): Promise<string> {
  const bytes = await readBody(body, LARGEST_BODY_BYTES);
  if (!bytes) throw new AppError("too-large", "That is more than any sign-in needs.");
  return new TextDecoder().decode(bytes);
}

async function emailIn(body: string | undefined): Promise<string | undefined> {
  const fields = await new Response(body).json().catch(() => undefined);
  return z.object({ email: z.string() }).safeParse(fields).data?.email;
}

/** Turns better-auth's refusals into Signpost's, so that a form can put each by its field. */
async function explain(response: Response, guessField: string): Promise<Response> {
  if (response.status < 400) return response;
  const { code = "", message = "Signing in failed. The server's log has the cause." } = await response
    .json()
    .catch(() => ({}));
  const wrongGuess = WRONG_GUESSES[code];
  if (wrongGuess) throw invalidField(guessField, wrongGuess);
  if (code === "INVALID_EMAIL") throw invalidField("email", "Enter an email address.");
  if (code.startsWith("PASSWORD_TOO_")) {
    throw invalidField("newPassword", `A password has ${PASSWORD_LENGTH.min} to ${PASSWORD_LENGTH.max} characters.`);
  }
  if (code === "PROVIDER_NOT_FOUND") throw new AppError("unavailable", "The identity provider cannot be reached.");
  if (/TWO_FACTOR_COOKIE|REQUEST_NEW_CODE/.test(code)) {
    throw new AppError("unauthenticated", "This sign-in has run out of time or attempts. Start again.");
  }
  throw new AppError(response.status >= 500 ? "unavailable" : "forbidden", message);
}
