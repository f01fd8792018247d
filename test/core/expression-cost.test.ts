import fc from "fast-check";
import { expect, it } from "vitest";
import { checkExpression, checkExpressionsTogether, compileExpression } from "../../src/core/expression.ts";
import { condition, machineFacts, nodeFacts, policy, workers } from "./facts.ts";
import { oneCluster } from "./world.ts";

const LIST = `[${Array.from({ length: 120 }, (_, index) => index).join(",")}]`;
const LONG = `"${"a".repeat(900)}"`;
const twice = (body: string) => `${LIST}.all(a, ${LIST}.all(b, ${body}))`;
const saying = (message: string) => nodeFacts("n", { conditions: [{ ...condition("Ready", "False"), message }] });
const run = (source: string, message: string) => compileExpression(source).run(machineFacts("m"), saying(message));

it.each([
  '!node.metadata.name.matches("(.?){200}x")',
  `[${LIST}].all(x, x == x)`,
  `!${LONG}.matches("a*b")`,
  `${LONG}.lowerAscii() != ""`,
  `${LONG}.lastIndexOf("aaaaaaaaab") < 0`,
])("refuses two loops around %.40s, and allows it alone", (body) => {
  expect([checkExpression(twice(body)), checkExpression(body)]).toEqual([expect.stringMatching(/steps/), null]);
});

it("allows two loops around something cheap, but not many of them in one policy", () => {
  const source = twice("a != b");
  expect([checkExpression(source), checkExpressionsTogether([source, source])]).toEqual([null, null]);
  expect(checkExpressionsTogether(Array(20).fill(source))).toMatch(/together/);
});

// Negated, so that a match that is cut short would read as unhealthy.
const NO_MATCH = 'node.status.conditions.all(c, !c.message.matches("a{500}b"))';

it("stops matching that would run too long, and runs again on a shorter text", () => {
  const expression = compileExpression(NO_MATCH);
  const results = [5000, 1000].map((length) => expression.run(machineFacts("m"), saying("a".repeat(length))));
  expect(results).toEqual([
    { kind: "error", message: expect.stringMatching(/stopped/) },
    { kind: "value", bad: true },
  ]);
});

it("does not read a long text thousands of times", () => {
  const source = `${LIST}.all(a, node.status.conditions.all(c, size(c.message) > 0))`;
  expect([run(source, "a".repeat(1000)).kind, run(source, "a".repeat(100_000)).kind]).toEqual(["value", "error"]);
});

it.each([
  [5000, [], /stopped/],
  [1000, ["m0@0"], /^$/],
])("with a message of %i characters, the repairs are %j", (length, starts, warning) => {
  const expression = 'node.status.conditions.exists(c, c.type == "Odd" && !c.message.matches("a{500}b"))';
  const checks = { unhealthyExpressions: [{ name: "costly", expression, timeoutSeconds: 0 }] };
  const { world, cluster } = oneCluster(workers(9), { policies: [policy({ checks })] });
  cluster.set("m0", "Odd", "True", { message: "a".repeat(length) });
  expect(world.runTo(100).starts()).toEqual(starts);
  expect(cluster.records.get("m0").verdict.checks[0].warnings.join("")).toMatch(warning);
});

it("never throws, and runs only what it would save, whatever the text", () => {
  const valid = 'node.status.conditions.exists(c, c.message.matches("a+") && size([1, "a"]) in [2])';
  const pieces =
    `node machine .metadata .name .labels .status .conditions .all(c, .exists(c, c .message .matches("a+") .matches(
    size( ( ) ) [ ] { } : , == != in + ! && || ? 1 "a" b"a" true // .contains( has( . matches`.split(/\s+/);
  fc.assert(
    fc.property(
      fc.nat(valid.length),
      fc.nat(8),
      fc.array(fc.constantFrom(...pieces), { maxLength: 3 }),
      (at, cut, parts) => {
        const source = valid.slice(0, at) + parts.join("") + valid.slice(at + cut);
        const { kind } = run(source, "aaa");
        expect(checkExpression(source) === null || kind === "error").toBe(true);
      },
    ),
    { seed: 1, numRuns: 1500 },
  );
});

it.each([
  ["a{900}", 6, 5],
  ["[\\pL\\pN]", 10, 9],
  ["(?i)[B-\\x{ffff}]", 2, 1],
  ["(?i)[B-\uffff]", 2, 1],
])("refuses to compile %s %i times, and compiles it %i times", (pattern, many, few) => {
  const source = (length: number) => Array.from({ length }, (_, n) => `"".matches(r"${pattern}${n}")`).join(" || ");
  expect([checkExpression(source(many)), checkExpression(source(few))]).toEqual([
    expect.stringMatching(/compiling/),
    null,
  ]);
});

it("runs once for the same facts, whichever copy of the policy asks, and again for new ones", () => {
  const source = 'node.status.conditions.exists(c, c.message == "a")';
  const [machine, node] = [machineFacts("m"), saying("a")];
  const first = compileExpression(source).run(machine, node);
  expect(compileExpression(source).run(machine, node)).toBe(first);
  expect([first, compileExpression(source).run(machine, saying("b"))]).toMatchObject([{ bad: true }, { bad: false }]);
});
