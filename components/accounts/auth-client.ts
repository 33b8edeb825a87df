import type { Result } from "@/components/ui/result";

/** Calls /api/auth, which sets the cookies, and answers as `perform` does. */
export async function callAuth<Data = unknown>(path: string, body: object = {}): Promise<Result<Data>> {
  const response = await fetch(`/api/auth${path}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  const answer = await response.json();
  return response.ok ? { ok: true, data: answer } : { ok: false, problem: answer };
}

/** Loads the page afresh, so that nothing fetched for one person is left for the next. */
export function enterDashboard(path = "/admin"): void {
  location.replace(path);
}

export async function signOut(): Promise<Result<unknown>> {
  const result = await callAuth("/sign-out");
  if (result.ok) location.replace("/admin/sign-in");
  return result;
}
