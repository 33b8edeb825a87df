import { OpenAPIHandler } from "@orpc/openapi/fetch";
import { experimental_ZodSmartCoercionPlugin as ZodSmartCoercionPlugin } from "@orpc/zod/zod4";
import { authenticate } from "@/lib/accounts/authenticate";
import { requireOwnOrigin } from "@/lib/accounts/origin";
import { AppError } from "@/lib/base/errors";
import { parseJsonObject, readBody } from "@/lib/base/read-body";
import type { Services } from "@/lib/operations/services";
import { openApiDocument } from "./openapi";
import { problemResponse } from "./problem";
import { API_PREFIX, type Route, takesFile } from "./route";
import { type RestCall, router } from "./router";
import { routes } from "./routes";

const LARGEST_JSON_BYTES = 1 << 20;

const uploads = new Set(
  Object.values<Route>(routes)
    .filter(takesFile)
    .map(({ path }) => API_PREFIX + path),
);

/** oRPC would answer errors in a format of its own, so they are carried past it. */
type Attempt = RestCall & { failed(error: unknown): void };

const handler = new OpenAPIHandler<Attempt>(router, {
  plugins: [new ZodSmartCoercionPlugin()],
  interceptors: [
    ({ next, ...options }) => {
      const { request, context } = options;
      const body = () => readFields(context.request, request.url);
      return next({ ...options, request: { ...request, body } }).catch((error) => {
        context.failed(error);
        throw error;
      });
    },
  ],
});

export async function handleApiRequest(services: Services, request: Request): Promise<Response> {
  const responseHeaders = new Headers({ "cache-control": "no-store" });
  const response = await dispatch(services, request, responseHeaders).catch(problemResponse);
  for (const [name, value] of responseHeaders) response.headers.set(name, value);
  return response;
}

async function dispatch(services: Services, request: Request, responseHeaders: Headers): Promise<Response> {
  if (request.method === "GET" && new URL(request.url).pathname === `${API_PREFIX}/openapi.json`) {
    return Response.json(await openApiDocument(services.settings.publicUrl));
  }
  const actor = await authenticate(services, request.headers);
  if (!actor) {
    const headers = { "www-authenticate": "Bearer" };
    throw new AppError("unauthenticated", "Send a valid API key as `Authorization: Bearer KEY`.", { headers });
  }
  if (actor.via === "session" && request.method !== "GET") requireOwnOrigin(services.settings, request.headers);
  const errors: unknown[] = [];
  const failed = (error: unknown): number => errors.push(error);
  const context = { services, actor, request, signal: request.signal, responseHeaders, failed };
  const { response } = await handler.handle(request, { prefix: API_PREFIX, context });
  if (errors.length > 0) throw errors[0];
  if (!response) throw new AppError("not-found", `There is no such call. ${API_PREFIX}/openapi.json lists them all.`);
  return response;
}

/** The fields of a write: its JSON body, or its query when the body is a file or is empty. */
async function readFields(request: Request, url: URL): Promise<unknown> {
  if (!request.body || uploads.has(url.pathname.replace(/\/$/, ""))) return url.searchParams;
  const body = await readBody(request.body, LARGEST_JSON_BYTES);
  if (!body) throw new AppError("too-large", "A JSON body may have at most 1 MB.");
  if (body.length === 0) return url.searchParams;
  return parseJsonObject(body);
}
