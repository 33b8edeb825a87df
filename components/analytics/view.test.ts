import fc from "fast-check";
import { expect, test } from "vitest";
import { inZone } from "@/lib/analytics/range";
import { filterHref, hrefWith } from "./params";
import { describeSpan, presetsAt } from "./ranges";
import { queryOf, readView } from "./view";

const defaults = { timeZone: "Pacific/Auckland", nowMs: Date.parse("2026-03-30T20:00:00Z") };
const follow = (href) => Object.fromEntries(new URLSearchParams(href));

test("a bare address shows 30 days up to today in the viewer's zone, and exports say so", () => {
  expect(queryOf(readView({}, defaults).filters)).toEqual({ from: "2026-03-02", tz: "Pacific/Auckland" });
});

test("an empty from is all time, while an empty referrer is a filter", () => {
  expect(queryOf(readView({ from: "", referrer: "", tz: "UTC" }, defaults).filters)).toEqual({
    referrer: "",
    tz: "UTC",
  });
});

test("a link's page keeps to its link, whatever the address says", () => {
  expect(readView({ link: "9" }, { ...defaults, linkId: 4 }).filters.link).toBe(4);
});

test.each([
  [{ tz: "Mars/Olympus" }, "tz"],
  [{ tier: "gold" }, "tier"],
  [{ from: "2026-03-02", to: "2026-03-01" }, "to"],
])("%o is refused by name", (params, field) => {
  expect(() => readView(params, defaults)).toThrow(`${field}: `);
});

test("any visitor's text survives being clicked, and leaves the table and its page", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), (claimedAgent) => {
      const href = filterHref({ country: "DE", by: "os", sort: "bot", after: "50" }, { claimedAgent });
      expect(follow(href)).toEqual({ country: "DE", claimedAgent });
    }),
    { seed: 6 },
  );
});

test("every preset is a range that has begun, at any time in any zone", () => {
  const zones = fc.constantFrom("UTC", "Asia/Kathmandu", "America/Santiago", "Australia/Lord_Howe");
  fc.assert(
    fc.property(fc.integer({ min: Date.UTC(2020), max: Date.UTC(2030) }), zones, (nowMs, timeZone) => {
      for (const { from, to } of presetsAt(inZone(nowMs, timeZone))) {
        const { span } = readView(follow(hrefWith({}, { from, to })), { timeZone, nowMs });
        expect(span.fromMs).toBeLessThanOrEqual(nowMs);
        expect(span.fromMs).toBeLessThan(span.toMs);
      }
    }),
    { seed: 6, numRuns: 40 },
  );
});

test.each([
  [{ from: "2026-03-01", to: "2026-03-08" }, "Mar 1, 2026 – Mar 7, 2026"],
  [{ from: "2026-03-01", to: "2026-03-02" }, "Mar 1, 2026"],
  [{ from: "2026-03-01T09:30" }, "Since Mar 1, 2026, 09:30"],
  [{ to: "2026-03-01" }, "Until Feb 28, 2026"],
])("%o reads as %s", (params, words) => {
  expect(describeSpan(readView(params, defaults).span, defaults.timeZone)).toBe(words);
});
