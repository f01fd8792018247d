import { type ASTNode, Environment } from "@marcbachmann/cel-js";
import { RE2JS } from "re2js";
import { costOf, descendantsOf } from "./expression-cost.ts";
import { largestCollection, MACHINE_SCHEMA, machineInput, NODE_SCHEMA, nodeInput } from "./expression-input.ts";
import type { MachineFacts, NodeFacts } from "./model/facts.ts";

const MAX_LENGTH = 2048;
const MAX_PATTERN_SIZE = 1000;
const MAX_STEPS = 100_000;
/** The size of list that an expression must be able to afford when it is saved. */
const TYPICAL_COLLECTION = 50;

/** None of these can build a value much larger than its input, which is what lets `costOf` bound a run. */
const FUNCTIONS = new Set(
  `has size int uint double string bool dyn type exists all exists_one filter matches
   startsWith endsWith contains lowerAscii upperAscii trim indexOf lastIndexOf substring`.split(/\s+/),
);

export type ExpressionResult = { kind: "value"; bad: boolean } | { kind: "error"; message: string };

export interface Expression {
  /** It cannot be run for a Machine that has no Node. */
  needsNode: boolean;
  /** Never throws. */
  run(machine: MachineFacts, node: NodeFacts | null): ExpressionResult;
}

let sharedEnvironment: Environment | undefined;

function baseEnvironment(): Environment {
  sharedEnvironment ??= new Environment({ enableOptionalTypes: false, limits: { maxAstNodes: 500, maxDepth: 50 } })
    .registerVariable({ name: "node", schema: NODE_SCHEMA })
    .registerVariable({ name: "machine", schema: MACHINE_SCHEMA });
  return sharedEnvironment;
}

/** What is wrong with an expression, or null if it may be saved. */
export function checkExpression(source: string): string | null {
  try {
    build(source);
    return null;
  } catch (error) {
    return summaryOf(error);
  }
}

/** An expression that does not compile reports that on each run. */
export function compileExpression(source: string): Expression {
  try {
    return build(source);
  } catch (error) {
    return { needsNode: false, run: () => ({ kind: "error", message: summaryOf(error) }) };
  }
}

function build(source: string): Expression {
  if (source.length > MAX_LENGTH) throw new Error(`an expression may have at most ${MAX_LENGTH} characters`);
  const parsed = baseEnvironment().parse(source);
  const nodes = descendantsOf(parsed.ast);
  refuseUnboundedCalls(nodes);
  if (costOf(parsed.ast, TYPICAL_COLLECTION) > MAX_STEPS) {
    throw new Error(`it could take more than ${MAX_STEPS} steps; nest fewer loops`);
  }
  const checked = parsed.check();
  if (!checked.valid) throw new Error(summaryOf(checked.error));
  if (checked.type !== "bool" && checked.type !== "dyn") throw new Error(`it must give a bool, not ${checked.type}`);
  const program = withLinearPatterns(source, nodes) ?? parsed;
  return {
    needsNode: nodes.some((node) => node.op === "id" && node.args === "node"),
    run(machine, node) {
      if (costOf(parsed.ast, largestCollection(machine, node)) > MAX_STEPS) {
        return { kind: "error", message: `it could take more than ${MAX_STEPS} steps on this Machine` };
      }
      try {
        const value: unknown = program({ machine: machineInput(machine), node: node && nodeInput(node) });
        if (typeof value === "boolean") return { kind: "value", bad: value };
        return { kind: "error", message: "it did not give a bool" };
      } catch (error) {
        return { kind: "error", message: summaryOf(error) };
      }
    },
  };
}

function refuseUnboundedCalls(nodes: ASTNode[]): void {
  for (const node of nodes) {
    if ((node.op === "call" || node.op === "rcall") && !FUNCTIONS.has(node.args[0])) {
      throw new Error(`the function ${node.args[0]} is not available; use one of ${[...FUNCTIONS].join(", ")}`);
    }
  }
}

/** The library's `matches` backtracks and cannot be replaced, so calls to it are renamed to one backed by RE2. */
function withLinearPatterns(source: string, nodes: ASTNode[]): ((input: object) => unknown) | null {
  const patterns = new Map<string, RE2JS>();
  const positions: number[] = [];
  for (const node of nodes) {
    if (node.op !== "rcall" || node.args[0] !== "matches") continue;
    const [pattern] = node.args[2];
    if (pattern?.op !== "value" || typeof pattern.args !== "string") throw new Error("matches takes a literal pattern");
    const compiled = RE2JS.compile(pattern.args);
    if (compiled.programSize() > MAX_PATTERN_SIZE) throw new Error("the pattern of matches is too large");
    patterns.set(pattern.args, compiled);
    positions.push(source.lastIndexOf("matches", pattern.start));
  }
  if (positions.length === 0) return null;
  const renamed = positions
    .sort((a, b) => b - a)
    .reduce((text, at) => `${text.slice(0, at)}re2_${text.slice(at)}`, source);
  const program = baseEnvironment()
    .clone()
    .registerFunction("string.re2_matches(string): bool", (text: string, pattern: string) =>
      Boolean(patterns.get(pattern)?.matcher(text).find()),
    )
    .parse(renamed);
  if (descendantsOf(program.ast).some((node) => node.op === "rcall" && node.args[0] === "matches")) {
    throw new Error("move the comment out of the call to matches");
  }
  return program;
}

function summaryOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split("\n", 1).join("");
}
