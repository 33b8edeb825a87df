import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { csvDownload } from "./csv";

async function write(header, ...batches) {
  async function* source() {
    yield* batches;
  }
  let text = "";
  for await (const chunk of csvDownload("test.csv", header, source()).body) text += chunk;
  return text;
}

test("a file starts with a byte order mark and its header, even with no rows", async () => {
  expect(await write(["a", "b"], [])).toBe("\uFEFFa,b\r\n");
});

test("text that a spreadsheet would run stays text, and numbers stay numbers", async () => {
  const text = await write(["a"], [["=1+1"], ["-1"], [-1], [0], ['@a,"b"'], ["Zoë"]]);
  expect(text.split("\r\n").slice(1, -1)).toEqual(["'=1+1", "'-1", "-1", "0", `"'@a,""b"""`, "Zoë"]);
});

test("any rows are written as csv-stringify writes them", async () => {
  const awkward = fc.string({ unit: fc.constantFrom(..."=+-@\t\r\n\",;' aé＝😀") });
  const row = fc.array(fc.oneof(awkward, fc.integer(), fc.constant(null)), { minLength: 1 });
  const options = { bom: true, escape_formulas: true, record_delimiter: "windows", quoted_match: /[\r\n]/ };
  await fc.assert(
    fc.asyncProperty(row, fc.array(fc.array(row)), async (header, batches) => {
      expect(await write(header, ...batches)).toBe(stringify([header, ...batches.flat()], options));
    }),
    { seed: 6 },
  );
});
