import type { Condition, MachineFacts, NodeView, Observation } from "../model/facts.ts";
import type { Readiness } from "../model/verdict.ts";
import { conditionText } from "../words.ts";
import { findCondition } from "./match.ts";
import { isNodeless } from "./quorum.ts";

const READY: Readiness = { status: "True", message: "The Machine and its Node are ready." };
const READY_WITHOUT_NODE: Readiness = { status: "True", message: "The Machine is ready, and needs no Node." };
export const STALE_READINESS: Readiness = { status: "Unknown", message: "Our view of its cluster is stale." };

const NODE_GATES: MachineFacts["readinessGates"] = [
  { type: "Ready", polarity: "Positive", optional: false },
  { type: "MemoryPressure", polarity: "Negative", optional: false },
  { type: "DiskPressure", polarity: "Negative", optional: false },
  { type: "PIDPressure", polarity: "Negative", optional: false },
];

/** The Machine's gates and its Node's health in one answer, whatever any policy says. False beats Unknown. */
export function readinessOf({ machine, node }: Observation): Readiness {
  const faults: Readiness[] = [];
  if (machine.deletingSince !== null) faults.push({ status: "False", message: "The Machine is being deleted." });
  checkGates("Machine", machine.readinessGates, machine.conditions, faults);
  if (!isNodeless(machine)) checkNode(node, faults);
  if (faults.length === 0) return isNodeless(machine) ? READY_WITHOUT_NODE : READY;
  const status = faults.some((fault) => fault.status === "False") ? "False" : "Unknown";
  const messages = faults.filter((fault) => fault.status === status).map((fault) => fault.message);
  return { status, message: messages.join(" ") };
}

function checkNode(node: NodeView, faults: Readiness[]): void {
  if (node.kind === "present") checkGates("Node", NODE_GATES, node.facts.conditions, faults);
  else if (node.kind === "deleted") faults.push({ status: "False", message: "Its Node has been deleted." });
  else if (node.kind === "awaited") faults.push({ status: "Unknown", message: "It has no Node yet." });
  else faults.push({ status: "Unknown", message: "Its Node is missing from our view." });
}

function checkGates(
  holder: "Node" | "Machine",
  gates: MachineFacts["readinessGates"],
  conditions: Condition[],
  faults: Readiness[],
): void {
  for (const { type, polarity, optional } of gates) {
    const condition = findCondition(conditions, type);
    if (condition === undefined) {
      if (!optional) faults.push({ status: "Unknown", message: `${holder} condition ${type} is not reported.` });
    } else if (condition.status !== (polarity === "Positive" ? "True" : "False")) {
      const definite = condition.status === "True" || condition.status === "False";
      faults.push({ status: definite ? "False" : "Unknown", message: conditionText(holder, condition) });
    }
  }
}
