import type { Visit } from "./types";

/** None of these characters needs escaping in a page. */
const PLAIN_HOST = /^[\w.:[\]-]{1,253}$/;

/** What a visitor posted to the link from one of our pages. A field that was not posted is null. */
export type Form = { altcha: string | null; password: string | null };

const NO_FORM: Form = { altcha: null, password: null };

/** Also gives the visitor back the referrer that they arrived with, which the browser drops at our page. */
export function receiveForm({ request, visitor }: Visit): Form {
  if (request.method !== "POST") return NO_FORM;
  const fields = new URLSearchParams(new TextDecoder().decode(request.body));
  visitor.referrer = plainHost(fields.get("referrer") ?? "") || visitor.referrer;
  return { altcha: fields.get("altcha"), password: fields.get("password") };
}

/** The text if it is a host name or address, else "". */
export function plainHost(text: string): string {
  return PLAIN_HOST.test(text) ? text : "";
}
