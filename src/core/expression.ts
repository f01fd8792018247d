import { type ASTNode, Environment } from "@marcbachmann/cel-js";
import { RE2JS } from "re2js";
import {
  compilingCostOf,
  costOf,
  descendantsOf,
  literalPatternOf,
  type Sizes,
  STEPS_PER_STATE,
  WORK_PER_STEP,
} from "./expression-cost.ts";
import { MACHINE_SCHEMA, machineInput, NODE_SCHEMA, nodeInput, sizesOf } from "./expression-input.ts";
import type { MachineFacts, NodeFacts } from "./model/facts.ts";

const MAX_LENGTH = 2048;
const MAX_PATTERN_SIZE = 1000;
const MAX_STEPS = 100_000;
/** For all of one policy's expressions together. */
const MAX_POLICY_STEPS = 2 * MAX_STEPS;
/** The input that an expression must be able to afford when it is saved. */
const TYPICAL_INPUT: Sizes = { items: 50, characters: 10 };
/** For one run: each call of `matches` spends its text's length times its pattern's size. */
const MAX_MATCHING_WORK = MAX_STEPS * WORK_PER_STEP;
const REMEMBERED_MATCHES = 200;
const REMEMBERED_EXPRESSIONS = 500;

/** None of these can build a value much larger than its input, which is what lets `costOf` bound a run. */
const FUNCTIONS = new Set(
  `has size int uint double string bool dyn type exists all exists_one filter matches
   startsWith endsWith contains lowerAscii upperAscii trim indexOf lastIndexOf substring`.split(/\s+/),
);

export type ExpressionResult = { kind: "value"; bad: boolean } | { kind: "error"; message: string };

export interface Expression {
  /** It cannot be run for a Machine that has no Node. */
  needsNode: boolean;
  /** The most steps that it takes on a typical Machine. */
  steps: number;
  /** Never throws. Asking again about the same two objects costs nothing. */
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

/** What is wrong with having these expressions in one policy, or null. Those that do not compile count for nothing. */
export function checkExpressionsTogether(sources: readonly string[]): string | null {
  const steps = sources.reduce((total, source) => total + compileExpression(source).steps, 0);
  return steps > MAX_POLICY_STEPS ? `together they could take more than ${MAX_POLICY_STEPS} steps` : null;
}

/** Each read of a policy from Postgres gives new objects, so what they share is found by its text. */
const compiledBySource = new Map<string, Expression>();

/** An expression that does not compile reports that on each run. */
export function compileExpression(source: string): Expression {
  const expression = compiledBySource.get(source) ?? buildOrReport(source);
  compiledBySource.delete(source);
  compiledBySource.set(source, expression);
  const [oldest] = compiledBySource.keys();
  if (oldest !== undefined && compiledBySource.size > REMEMBERED_EXPRESSIONS) compiledBySource.delete(oldest);
  return expression;
}

function buildOrReport(source: string): Expression {
  try {
    return build(source);
  } catch (error) {
    return { needsNode: false, steps: 0, run: () => ({ kind: "error", message: summaryOf(error) }) };
  }
}

function remembering(run: Expression["run"]): Expression["run"] {
  const latest = new WeakMap<MachineFacts, { node: NodeFacts | null; result: ExpressionResult }>();
  return (machine, node) => {
    const known = latest.get(machine);
    if (known?.node === node) return known.result;
    const result = run(machine, node);
    latest.set(machine, { node, result });
    return result;
  };
}

function build(source: string): Expression {
  if (source.length > MAX_LENGTH) throw new Error(`an expression may have at most ${MAX_LENGTH} characters`);
  const parsed = baseEnvironment().parse(source);
  const nodes = descendantsOf(parsed.ast);
  refuseUnboundedCalls(nodes);
  const patterns = compilePatterns(nodes);
  const steps = costOf(parsed.ast, TYPICAL_INPUT, new Map([...patterns].map(([text, { size }]) => [text, size])));
  if (steps > MAX_STEPS) {
    throw new Error(`it could take more than ${MAX_STEPS} steps; nest fewer loops, or use simpler patterns`);
  }
  const checked = parsed.check();
  if (!checked.valid) throw new Error(summaryOf(checked.error));
  if (checked.type !== "bool" && checked.type !== "dyn") throw new Error(`it must give a bool, not ${checked.type}`);
  // Texts vary too much for matching to be bounded in advance, so it is counted as it runs. A count, unlike a clock,
  // gives a replay the same result.
  let workLeft = 0;
  const matches = (text: string, literal: string): boolean => {
    const pattern = patterns.get(literal);
    workLeft -= text.length * (pattern?.size ?? 0);
    return workLeft >= 0 && pattern !== undefined && pattern.test(text);
  };
  const program = patterns.size > 0 ? withLinearPatterns(source, nodes, matches) : parsed;
  return {
    needsNode: nodes.some((node) => node.op === "id" && node.args === "node"),
    steps,
    run: remembering((machine, node) => {
      if (costOf(parsed.ast, sizesOf(machine, node)) > MAX_STEPS) {
        return { kind: "error", message: `it could take more than ${MAX_STEPS} steps on this Machine` };
      }
      workLeft = MAX_MATCHING_WORK;
      // A loop goes on past errors, and most of the cost of each is a stack trace that nobody reads.
      const { stackTraceLimit } = Error;
      Error.stackTraceLimit = 0;
      try {
        const value: unknown = program({ machine: machineInput(machine), node: node && nodeInput(node) });
        if (workLeft < 0) return { kind: "error", message: `it was stopped after ${MAX_STEPS} steps of matching` };
        if (typeof value === "boolean") return { kind: "value", bad: value };
        return { kind: "error", message: "it did not give a bool" };
      } catch (error) {
        return { kind: "error", message: summaryOf(error) };
      } finally {
        Error.stackTraceLimit = stackTraceLimit;
      }
    }),
  };
}

function refuseUnboundedCalls(nodes: ASTNode[]): void {
  for (const node of nodes) {
    if ((node.op === "call" || node.op === "rcall") && !FUNCTIONS.has(node.args[0])) {
      throw new Error(`the function ${node.args[0]} is not available; use one of ${[...FUNCTIONS].join(", ")}`);
    }
  }
}

interface Pattern {
  size: number;
  test(text: string): boolean;
}

const callsMatches = (node: ASTNode): node is ASTNode & { op: "rcall" } =>
  node.op === "rcall" && node.args[0] === "matches";

function compilePatterns(nodes: ASTNode[]): Map<string, Pattern> {
  const patterns = new Map<string, Pattern>();
  let steps = 0;
  const spend = (more: number): void => {
    steps += more;
    if (steps > MAX_STEPS) throw new Error(`compiling its patterns could take more than ${MAX_STEPS} steps`);
  };
  for (const literal of nodes.filter(callsMatches).map(literalPatternOf)) {
    if (literal === null) throw new Error("matches takes a literal pattern");
    if (patterns.has(literal)) continue;
    spend(compilingCostOf(literal));
    const compiled = RE2JS.compile(literal);
    if (compiled.programSize() > MAX_PATTERN_SIZE) throw new Error("the pattern of matches is too large");
    spend(compiled.programSize() * STEPS_PER_STATE);
    // Most Machines have the same texts.
    const results = new Map<string, boolean>();
    const test = (text: string): boolean => {
      const found = results.get(text) ?? compiled.matcher(text).find();
      if (results.size >= REMEMBERED_MATCHES) results.clear();
      results.set(text, found);
      return found;
    };
    patterns.set(literal, { size: compiled.programSize(), test });
  }
  return patterns;
}

/** The library's `matches` backtracks and cannot be replaced, so calls to it are renamed to one backed by RE2. */
function withLinearPatterns(
  source: string,
  nodes: ASTNode[],
  matches: (text: string, pattern: string) => boolean,
): (input: object) => unknown {
  const positions = nodes.filter(callsMatches).map(({ args }) => source.lastIndexOf("matches", args[2][0]?.start));
  const renamed = positions
    .sort((a, b) => b - a)
    .reduce((text, at) => `${text.slice(0, at)}re2_${text.slice(at)}`, source);
  const program = baseEnvironment()
    .clone()
    .registerFunction("string.re2_matches(string): bool", matches)
    .parse(renamed);
  if (descendantsOf(program.ast).some(callsMatches)) {
    throw new Error("move the comment out of the call to matches");
  }
  return program;
}

function summaryOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split("\n", 1).join("");
}
