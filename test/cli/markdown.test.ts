import fc from "fast-check";
import { marked } from "marked";
import { expect, test } from "vitest";
import { bullets, code, codeBlock } from "../../src/cli/markdown.ts";

const PIECES = [
  "`",
  "```",
  "~~~",
  "\n",
  " ",
  "|",
  "\\",
  "<img src=x>",
  "</details>",
  "[a](b)",
  "@team",
  "# a",
  "*",
  "a",
];
const hostile = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((pieces) => pieces.join(""));
const SEEDED = { seed: 7, numRuns: 300 };

test("any text in a span stays one piece of code", () => {
  fc.assert(
    fc.property(hostile, (text) => {
      const [paragraph, ...rest] = marked.lexer(`before ${code(text)} after`);
      expect([rest, paragraph.tokens.map(({ type }) => type)]).toEqual([[], ["text", "codespan", "text"]]);
      expect(paragraph.tokens[1].text.trim()).toBe(text.replaceAll("\n", " ").trim());
    }),
    SEEDED,
  );
});

test("no text ends its block early", () => {
  fc.assert(
    fc.property(hostile, (text) => {
      const blocks = marked.lexer(codeBlock("diff", text)).map((block) => [block.type, block.text.trimEnd()]);
      expect(blocks).toEqual([["code", text.trimEnd()]]);
    }),
    SEEDED,
  );
});

test("a list that does not fit says how much it leaves out", () => {
  expect(bullets(["aaaa", "bbbb", "cccc"], 12, 5)).toBe("- aaaa\n- bbbb\n- And 3 more.");
  expect(bullets(["aaaa"], 12)).toBe("- aaaa");
});
