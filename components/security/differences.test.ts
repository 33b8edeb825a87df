import fc from "fast-check";
import { expect, test } from "vitest";
import { differences } from "./differences";

test("only what changed is listed, by its path", () => {
  const before = { name: "a", tiers: { claimed: { action: "allow", budget: { points: 1 } } }, tags: ["x"] };
  const after = { name: "a", tiers: { claimed: { action: "block", budget: null } }, tags: ["x"], off: false };
  expect(differences(before, after)).toEqual([
    { path: "tiers.claimed.action", was: '"allow"', is: '"block"' },
    { path: "tiers.claimed.budget.points", was: "1", is: undefined },
    { path: "off", was: undefined, is: "false" },
  ]);
});

test("swapping the two sides swaps each difference", () => {
  const property = fc.property(fc.jsonValue(), fc.jsonValue(), (a, b) => {
    const swapped = differences(b, a).map(({ path, was, is }) => ({ path, was: is, is: was }));
    expect(new Set(differences(a, b))).toEqual(new Set(swapped));
    expect(differences(a, structuredClone(a))).toEqual([]);
  });
  fc.assert(property, { seed: 3 });
});
