import fc from "fast-check";
import { expect, it } from "vitest";
import { csvCell, markdownText } from "../../src/display/report-files.ts";

it.each([
  ["prod-eu", "prod-eu"],
  ["Ready=False", "Ready=False"],
  ['a,"b"', '"a,""b"""'],
  ["=1+1", `"'=1+1"`],
  ["+1", `"'+1"`],
  ["-1", `"'-1"`],
  ["@SUM(A1)", `"'@SUM(A1)"`],
  [" =1", `"' =1"`],
  ["a;=1", `"a;'=1"`],
  [1.23456, "1.2346"],
  [null, ""],
])("writes %j in CSV as %s", (value, cell) => {
  expect(csvCell(value)).toBe(cell);
});

it.each([
  ["prod-eu 1.2 Ready=False", "prod-eu 1.2 Ready=False"],
  ["a|b\n# c", "a\\|b # c"],
  ["<img src=x> ![a](b)", "\\<img src=x\\> \\!\\[a\\](b)"],
  ["https://example.com www.example.com", "https\\://example.com www\\.example.com"],
])("writes %j in Markdown as %s", (text, written) => {
  expect(markdownText(text)).toBe(written);
});

it("lets no text begin a formula, leave its cell or become markup", () => {
  const text = fc.string({ unit: fc.constantFrom(..."=+-@ \t\r\n\"',;|\\`<[*a1".split("")) });
  const property = fc.property(text, (value) => {
    expect(csvCell(value)).toMatch(/^(?:[^",\r\n]*|"(?:[^"]|"")*")$/);
    expect(csvCell(value)).not.toMatch(/^"?\s*[-=+@]|[;\t\r\n][-=+@]/);
    expect(markdownText(value).replaceAll(/\\./g, "")).not.toMatch(/[|\\`<[*\r\n]/);
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});
