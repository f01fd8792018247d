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

export function largestCollection(machine: MachineFacts, node: NodeFacts | null): number {
  const sizes = [Object.keys(machine.labels).length, machine.conditions.length];
  if (node !== null) sizes.push(Object.keys(node.labels).length, node.conditions.length, node.taints.length);
  return Math.max(...sizes);
}

function conditionInput({ type, status, reason, message }: Condition): object {
  return { type, status, reason, message };
}
