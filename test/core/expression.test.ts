import { expect, it } from "vitest";
import { checkExpression, compileExpression } from "../../src/core/expression.ts";
import { condition, machineFacts, nodeFacts } from "./facts.ts";

const machine = machineFacts("m0", { labels: { pool: "gpu" } });
const node = nodeFacts("n0", { conditions: [{ ...condition("Ready", "False"), message: `${"a".repeat(200)}!` }] });
const run = (source: string, subject = node) => compileExpression(source).run(machine, subject);

it.each([
  ['node.status.conditions.exists(c, c.type == "Ready" && c.status != "True")', true],
  ['machine.metadata.labels["pool"] == "gpu" && node.spec.unschedulable', false],
  ['"constructor" in node.metadata.labels', false],
  ["size(node.spec.taints) == 0 && node.status.nodeInfo.kubeletVersion.startsWith('v1.34')", true],
  ['(node.metadata.name).matches("matches|^n") && machine.metadata.name.matches("(?i)^M[0-9]$")', true],
  // A backtracking engine would never finish this one.
  ['node.status.conditions.exists(c, c.message.matches("^(a+)+$"))', false],
])("%s is %s", (source, bad) => {
  expect([checkExpression(source), run(source)]).toEqual([null, { kind: "value", bad }]);
});

it.each([
  ["node.status.", /expected/i],
  ["node.stauts.conditions == []", /stauts/],
  ["pod.ready", /pod/],
  ["node.metadata.name", /must give a bool/],
  ['node.metadata.name.matches("(")', /missing closing/],
  ["node.metadata.name.matches(machine.metadata.name)", /literal pattern/],
  ['node.metadata.name.matches("(a{40}){20}(b{40}){20}")', /too large/],
  ["[node.metadata.name].map(a, a + a).map(a, a + a) == []", /map is not available/],
  ["node.spec.taints.all(a, node.spec.taints.all(b, node.spec.taints.all(c, a != b)))", /steps/],
  [`${"(".repeat(200)}true${")".repeat(200)}`, /depth/i],
  [`${"true || ".repeat(300)}true`, /at most 2048/],
])("refuses %s", (source, cause) => {
  expect(checkExpression(source)).toMatch(cause);
  expect(run(source).kind).toBe("error");
});

it("is not run on a Node so large that it would cost too much", () => {
  const source = "node.metadata.labels.exists(a, node.metadata.labels.exists(b, a != b))";
  const labelled = (count: number) =>
    nodeFacts("n", { labels: Object.fromEntries(Array.from({ length: count }, (_, n) => [`l${n}`, ""])) });
  expect([run(source, labelled(50)).kind, run(source, labelled(500)).kind]).toEqual(["value", "error"]);
});

it("needs a Node only if it names one", () => {
  const aboutMachine = 'machine.metadata.name == "m0"';
  expect([compileExpression(aboutMachine).needsNode, compileExpression("node.spec.unschedulable").needsNode]).toEqual([
    false,
    true,
  ]);
  expect(run(aboutMachine, null)).toEqual({ kind: "value", bad: true });
});
