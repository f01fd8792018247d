import type { ASTNode } from "@marcbachmann/cel-js";

const LOOPS = new Set(["exists", "all", "exists_one", "filter"]);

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

/** `steps` to compute a value, and the most `items` that it, or any list or map within it, can hold. */
interface Bound {
  steps: number;
  items: number;
}

/** An upper bound on the steps of one run, given the size of the largest list or map in its input. */
export function costOf(node: ASTNode, largest: number): number {
  return boundOf(node, largest).steps;
}

function boundOf(node: ASTNode, largest: number): Bound {
  if (node.op === "id") return { steps: 1, items: largest };
  if (node.op === "rcall" && LOOPS.has(node.args[0])) {
    const range = boundOf(node.args[1], largest);
    // The loop's variable may itself be a list that the range has built.
    const body = node.args[2].map((each) => boundOf(each, Math.max(largest, range.items)));
    return { steps: range.steps + Math.max(1, range.items) * sum(body, "steps"), items: range.items };
  }
  const parts = childrenOf(node).map((child) => boundOf(child, largest));
  const own = node.op === "list" || node.op === "map" ? node.args.length : 0;
  // Counting a literal as an item makes joining strings in nested loops as dear as joining lists.
  const items = node.op === "+" ? sum(parts, "items") : Math.max(1, own, ...parts.map((part) => part.items));
  return { steps: 1 + sum(parts, "steps") + (node.op === "+" ? items : 0), items };
}

function sum(bounds: Bound[], field: keyof Bound): number {
  return bounds.reduce((total, bound) => total + bound[field], 0);
}
