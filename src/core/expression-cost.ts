import type { ASTNode } from "@marcbachmann/cel-js";

const LOOPS = new Set(["exists", "all", "exists_one", "filter"]);
const COMPARISONS = new Set(["==", "!=", "<", "<=", ">", ">="]);
const SEARCHES = new Set(["contains", "indexOf", "lastIndexOf"]);

function childrenOf(node: ASTNode): ASTNode[] {
  switch (node.op) {
    case "value":
    case "id":
      return [];
    case ".":
    case ".?":
      return [node.args[0]];
    case "!_":
    case "-_":
      return [node.args];
    case "call":
      return node.args[1];
    case "rcall":
      return [node.args[1], ...node.args[2]];
    case "map":
      return node.args.flat();
    default:
      return node.args;
  }
}

export function descendantsOf(node: ASTNode): ASTNode[] {
  return [node, ...childrenOf(node).flatMap(descendantsOf)];
}

/** The most `items` in any list or map, and the most `characters` in any text. */
export interface Sizes {
  items: number;
  characters: number;
}

/** `steps` to compute a value, and the sizes of that value and of everything within it. */
interface Bound extends Sizes {
  steps: number;
  /** The most items that any one of its own items holds. */
  nested: number;
}

interface Bindings {
  input: Bound;
  loopVariables: ReadonlyMap<string, Bound>;
  patterns: PatternSizes;
}

/** The number of states of each pattern. One that is not listed costs nothing here. */
export type PatternSizes = ReadonlyMap<string, number>;

/** Trying one state of a pattern on one character, or one item of a list, takes about this part of a step. */
export const WORK_PER_STEP = 20;
/** The characters that a function reads in the time of a step, and that an operator compares or joins. */
const READ_PER_STEP = 100;
const COMPARED_PER_STEP = 1000;

/** An upper bound on the steps of one run, given the sizes of its input. */
export function costOf(node: ASTNode, input: Sizes, patterns: PatternSizes = new Map()): number {
  return boundOf(node, { input: { ...input, steps: 1, nested: input.items }, loopVariables: new Map(), patterns })
    .steps;
}

function boundOf(node: ASTNode, scope: Bindings): Bound {
  if (node.op === "id") return scope.loopVariables.get(node.args) ?? scope.input;
  if (node.op === "value") {
    const characters = typeof node.args === "string" || node.args instanceof Uint8Array ? node.args.length : 1;
    return { steps: 1, items: 1, nested: 1, characters };
  }
  if (node.op === "rcall" && LOOPS.has(node.args[0])) {
    const range = boundOf(node.args[1], scope);
    const [variable] = node.args[2];
    const loopVariables = new Map(scope.loopVariables);
    // The loop's variable may itself be a list or a text that the range has built.
    if (variable?.op === "id") loopVariables.set(variable.args, { ...range, steps: 1, items: range.nested });
    const body = node.args[2].map((each) => boundOf(each, { ...scope, loopVariables }));
    return { ...range, steps: range.steps + Math.max(1, range.items) * sum(body, "steps") };
  }
  const parts = childrenOf(node).map((child) => boundOf(child, scope));
  const own = node.op === "list" || node.op === "map" ? node.args.length : 0;
  const combine = node.op === "+" ? sum : most;
  return {
    steps: 1 + sum(parts, "steps") + Math.floor(stepsOnOperands(node, parts, scope.patterns)),
    // Counting a literal as an item makes joining strings in nested loops as dear as joining lists.
    items: Math.max(own, combine(parts, "items")),
    nested: most(parts, own > 0 ? "items" : "nested"),
    characters: combine(parts, "characters"),
  };
}

/** The part of an operation's cost that grows with its operands. */
function stepsOnOperands(node: ASTNode, parts: Bound[], patterns: PatternSizes): number {
  const [first = 0, second = 0] = parts.map(({ characters }) => characters);
  if (node.op === "+") return sum(parts, "items") + (first + second) / COMPARED_PER_STEP;
  if (node.op === "in") return most(parts, "items") / WORK_PER_STEP;
  if (COMPARISONS.has(node.op)) {
    return Math.min(...parts.map(({ items }) => items)) / WORK_PER_STEP + Math.min(first, second) / COMPARED_PER_STEP;
  }
  if (node.op !== "call" && node.op !== "rcall") return 0;
  const [name] = node.args;
  if (name === "matches") return (first * (patterns.get(literalPatternOf(node) ?? "") ?? 0)) / WORK_PER_STEP;
  if (name === "startsWith" || name === "endsWith") return Math.min(first, second) / COMPARED_PER_STEP;
  if (SEARCHES.has(name)) return (first * second) / COMPARED_PER_STEP;
  return name === "has" ? 0 : first / READ_PER_STEP;
}

/** For compiling each state of a pattern, and each class such as `\pL`. */
export const STEPS_PER_STATE = 20;
const STEPS_PER_UNICODE_CLASS = 5000;

/** The steps to compile a pattern that its number of states does not show. Ignoring case visits all of each range. */
export function compilingCostOf(pattern: string): number {
  const steps = (pattern.match(/\\p/gi)?.length ?? 0) * STEPS_PER_UNICODE_CLASS;
  if (!/\(\?[a-z]*i/i.test(pattern)) return steps;
  const rangeEnds = [...pattern.matchAll(/-(?=\\x\{([\da-f]+)\}|(.))/gisu)].map(([, hex, character]) =>
    hex === undefined ? (character?.codePointAt(0) ?? 0) : Number.parseInt(hex, 16),
  );
  return rangeEnds.reduce((total, end) => total + end, steps);
}

export function literalPatternOf(call: ASTNode): string | null {
  const [pattern] = call.op === "rcall" ? call.args[2] : [];
  return pattern?.op === "value" && typeof pattern.args === "string" ? pattern.args : null;
}

function sum<Field extends string>(bounds: Record<Field, number>[], field: Field): number {
  return bounds.reduce((total, bound) => total + bound[field], 0);
}

function most<Field extends string>(bounds: Record<Field, number>[], field: Field): number {
  return bounds.reduce((highest, bound) => Math.max(highest, bound[field]), 1);
}
