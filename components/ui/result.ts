import { unstable_rethrow } from "next/navigation";

export type Problem = { detail: string; errors?: { field: string; message: string }[] };

/** What `perform` answers, as far as the kit relies on it. */
export type Result<Data> = { ok: true; data: Data } | { ok: false; problem: Problem };

/** Turns a lost connection into a problem like any other, so that the page and what was typed survive it. */
export async function attempt<Data>(action: () => Promise<Result<Data>>): Promise<Result<Data>> {
  try {
    return await action();
  } catch (error) {
    unstable_rethrow(error);
    return { ok: false, problem: { detail: "The server did not answer. Check your connection and try again." } };
  }
}
