import { AppError } from "@/lib/base/errors";
import { parseJsonObject, readBody } from "@/lib/base/read-body";
import type { Services } from "@/lib/operations/services";
import { addressKeyOf, clientAddress, trustProxies } from "@/lib/visitors/address";
import { createAttemptLimiter } from "./attempts";
import { ADDRESS_HEADER, type Auth, createPasswordAuth, createSsoAuth } from "./auth";
import { explain } from "./auth-errors";
import { authenticate } from "./authenticate";
import { requireOwnOrigin } from "./origin";
import { returnPath } from "./return-path";

const PREFIX = "/api/auth";
const LARGEST_BODY_BYTES = 4096;

const SIGN_IN = "POST /sign-in/email";
const START_SSO = "POST /sign-in/social";
const FINISH_SSO = "GET /callback/oidc";

/** better-auth has dozens of endpoints. Only these can be reached, each with the field that holds its guess, if any. */
const ENDPOINTS = new Map([
  [SIGN_IN, "password"],
  [START_SSO, undefined],
  [FINISH_SSO, undefined],
  ["POST /sign-out", undefined],
  ["POST /change-password", "currentPassword"],
  ["POST /two-factor/enable", "password"],
  ["POST /two-factor/disable", "password"],
  ["POST /two-factor/generate-backup-codes", "password"],
  ["POST /two-factor/verify-totp", "code"],
  ["POST /two-factor/verify-backup-code", "code"],
]);

export type AuthEndpoint = (request: Request, peerAddress: string) => Promise<Response>;

/** Everything under /api/auth. It throws an AppError for what it refuses. */
export function createAuthEndpoint(services: Services): AuthEndpoint {
  const { settings } = services;
  const passwordAuth = createPasswordAuth(services);
  let ssoAuth: Auth | undefined;
  const limiter = createAttemptLimiter(services);
  const trusted = trustProxies(settings.trustedProxies);

  return async (request, peerAddress) => {
    const { method } = request;
    const { pathname, search } = new URL(request.url);
    const endpoint = `${method} ${pathname.slice(PREFIX.length)}`;
    if (!ENDPOINTS.has(endpoint)) throw new AppError("not-found", "There is no such call. Accounts are by invitation.");
    if (method === "POST") requireOwnOrigin(settings, request.headers);

    const address = clientAddress(peerAddress, request.headers.get("x-forwarded-for") ?? undefined, trusted);
    const addressKey = addressKeyOf(address);
    const headers = new Headers(request.headers);
    headers.set(ADDRESS_HEADER, address);
    const fields = request.body ? await readFields(request.body) : undefined;
    const send = (auth: Auth, body: object | undefined): Promise<Response> =>
      auth(new Request(settings.publicUrl + pathname + search, { method, headers, body: JSON.stringify(body) }));

    if (endpoint === START_SSO || endpoint === FINISH_SSO) {
      await limiter.visit(addressKey);
      ssoAuth ??= createSsoAuth(services);
      return explain(await send(ssoAuth, fields && ssoRequest(settings.publicUrl, fields.next)));
    }
    const guessField = ENDPOINTS.get(endpoint);
    if (!guessField) return explain(await send(passwordAuth, fields));
    // Between password and code there is no session yet. There, better-auth locks the account after ten wrong codes.
    const account = endpoint === SIGN_IN ? fields?.email : (await authenticate(services, headers))?.id;
    const guesser = { addressKey, account: typeof account === "string" ? account : addressKey };
    return explain(await limiter.guess(guesser, () => send(passwordAuth, fields)), guessField);
  };
}

/** Written here and not by the browser, which could otherwise present an ID token in place of the redirect. */
function ssoRequest(publicUrl: string, next: unknown): object {
  return { provider: "oidc", callbackURL: publicUrl + returnPath(next), errorCallbackURL: "/admin/sign-in" };
}

async function readFields(body: ReadableStream<Uint8Array>): Promise<Record<string, unknown>> {
  const bytes = await readBody(body, LARGEST_BODY_BYTES);
  if (!bytes) throw new AppError("too-large", "That is more than any sign-in needs.");
  return parseJsonObject(bytes);
}
