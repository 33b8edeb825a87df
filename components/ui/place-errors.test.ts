import { expect, test } from "vitest";
import { placeErrors } from "./place-errors";

const problem = (...fields) => ({
  detail: "Invalid input.",
  errors: fields.map((field) => ({ field, message: `Bad ${field}.` })),
});

test("an error goes to the closest field, and fields keep the order of the screen", () => {
  const { placed, rest } = placeErrors(problem("rules.0.url", "tags.2"), ["tags", "rules", "rules.0.url"]);
  expect([...placed]).toEqual([
    ["tags", "Bad tags.2."],
    ["rules.0.url", "Bad rules.0.url."],
  ]);
  expect(rest).toBe("");
});

test("an error whose field is not on screen is still shown, with its name", () => {
  const { placed, rest } = placeErrors(problem("urlFallback"), ["url"]);
  expect(placed.size).toBe(0);
  expect(rest).toBe("urlFallback: Bad urlFallback.");
});

test("a problem that names no field is shown whole", () => {
  expect(placeErrors(problem(), ["url"]).rest).toBe("Invalid input.");
});
