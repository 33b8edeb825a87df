import { AppError } from "@/lib/base/errors";
import { parseJsonObject, readBody } from "@/lib/base/read-body";
import type { Services } from "@/lib/operations/services";
import { addressKeyOf, clientAddress, trustProxies } from "@/lib/visitors/address";
import { createAttemptLimiter } from "./attempts";
import { ADDRESS_HEADER, type Auth, createPasswordAuth, createSsoAuth } from "./auth";
import { explain } from "./auth-errors";
import { actorOfSession } from "./authenticate";
import { requireOwnOrigin } from "./origin";
import { returnPath } from "./return-path";
import { spendCode } from "./spent-codes";

const PREFIX = "/api/auth";
const LARGEST_BODY_BYTES = 4096;

const SIGN_IN = "POST /sign-in/email";
const VERIFY_TOTP = "POST /two-factor/verify-totp";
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
  [VERIFY_TOTP, "code"],
  ["POST /two-factor/verify-backup-code", "code"],
]);

type Fields = Record<string, unknown>;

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
    if (!guessField) return explain(await send(passwordAuth, {}));
    const person = await actorOfSession(services, headers);
    // Between password and code there is no session yet. There, better-auth locks the account after ten wrong codes.
    const account = endpoint === SIGN_IN ? fields?.email : person?.id;
    const guesser = { addressKey, account: typeof account === "string" ? account : addressKey };
    const response = await limiter.guess(guesser, () => send(passwordAuth, passwordRequest(fields)));
    if (response.ok && endpoint === VERIFY_TOTP && !person) await spendCode(services.db, fields?.code, response);
    return explain(response, guessField);
  };
}

/** Leaves out better-auth's options, with which a browser could keep other sessions alive or skip later codes. */
function passwordRequest({ email, password, currentPassword, newPassword, code }: Fields = {}): object {
  return { email, password, currentPassword, newPassword, code, revokeOtherSessions: true };
}

/** Written here and not by the browser, which could otherwise present an ID token in place of the redirect. */
function ssoRequest(publicUrl: string, next: unknown): object {
  return { provider: "oidc", callbackURL: publicUrl + returnPath(next), errorCallbackURL: "/admin/sign-in" };
}

async function readFields(body: ReadableStream<Uint8Array>): Promise<Fields> {
  const bytes = await readBody(body, LARGEST_BODY_BYTES);
  if (!bytes) throw new AppError("too-large", "That is more than any sign-in needs.");
  return parseJsonObject(bytes);
}
