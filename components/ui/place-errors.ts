import type { Problem } from "./result";

/**
 * Gives each error to the closest field on screen ("tags.2" to "tags"), in the order of the screen.
 * What has no field there is left over as one message, so that no error goes unseen.
 */
export function placeErrors(problem: Problem, fields: string[]): { placed: Map<string, string>; rest: string } {
  if (!problem.errors?.length) return { placed: new Map(), rest: problem.detail };

  const longestFirst = fields.toSorted((a, b) => b.length - a.length);
  const errors = problem.errors.map((error) => ({
    ...error,
    place: longestFirst.find((name) => `${error.field}.`.startsWith(`${name}.`)),
  }));

  const placed = new Map<string, string>();
  for (const name of fields) {
    const first = errors.find(({ place }) => place === name);
    if (first) placed.set(name, first.message);
  }
  const rest = errors.filter(({ place }) => place === undefined);
  return { placed, rest: rest.map(({ field, message }) => (field ? `${field}: ${message}` : message)).join(" ") };
}
