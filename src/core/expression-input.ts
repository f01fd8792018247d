import type { Sizes } from "./expression-cost.ts";
import type { Condition, MachineFacts, NodeFacts } from "./model/facts.ts";

// What an expression sees: the recorded facts, under the field names of the Kubernetes objects.

const METADATA = { name: "string", namespace: "string", labels: "map<string, string>" };
const CONDITIONS = "list<map<string, string>>";

export const NODE_SCHEMA = {
  metadata: METADATA,
  spec: { unschedulable: "bool", taints: "list<map<string, string>>" },
  status: { conditions: CONDITIONS, nodeInfo: { kubeletVersion: "string", osImage: "string" } },
};

export const MACHINE_SCHEMA = {
  metadata: METADATA,
  spec: { failureDomain: "string", version: "string" },
  status: { conditions: CONDITIONS },
};

export function nodeInput(node: NodeFacts): object {
  return {
    metadata: { name: node.name, namespace: "", labels: new Map(Object.entries(node.labels)) },
    spec: {
      unschedulable: node.unschedulable,
      taints: node.taints.map(({ key, value, effect }) => ({ key, value, effect })),
    },
    status: {
      conditions: node.conditions.map(conditionInput),
      nodeInfo: { kubeletVersion: node.kubeletVersion ?? "", osImage: node.osImage ?? "" },
    },
  };
}

export function machineInput(machine: MachineFacts): object {
  return {
    metadata: { name: machine.name, namespace: machine.namespace, labels: new Map(Object.entries(machine.labels)) },
    spec: { failureDomain: machine.failureDomain ?? "", version: machine.kubernetesVersion ?? "" },
    status: { conditions: machine.conditions.map(conditionInput) },
  };
}

/** Kubernetes allows nothing longer in a name, a label or a taint. */
const LONGEST_KEY = 317;

export function sizesOf(machine: MachineFacts, node: NodeFacts | null): Sizes {
  const sizes = [Object.keys(machine.labels).length, machine.conditions.length];
  if (node !== null) sizes.push(Object.keys(node.labels).length, node.conditions.length, node.taints.length);
  let characters = Math.max(LONGEST_KEY, node?.osImage?.length ?? 0, node?.kubeletVersion?.length ?? 0);
  for (const { type, status, reason, message } of [...machine.conditions, ...(node?.conditions ?? [])]) {
    characters = Math.max(characters, type.length, status.length, reason.length, message.length);
  }
  return { items: Math.max(...sizes), characters };
}

function conditionInput({ type, status, reason, message }: Condition): object {
  return { type, status, reason, message };
}
