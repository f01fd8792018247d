import type { MachineFacts } from "../../core/model/facts.ts";
import { type MachineEntry, unreadable } from "../objects/join.ts";
import { NOT_MANAGED_ANNOTATION, type NodeObject, PRESERVE_ANNOTATION } from "../objects/node.ts";
import type { GardenerMachine } from "./machine.ts";
import type { FindOwner, GardenerOwner } from "./owners.ts";

// Deleting a Machine bypasses all of machine-controller-manager's own restraint, so it is restated here.

const PRESERVING_VALUES = new Set(["now", "when-failed", "auto-preserved"]);

export function gardenerEntry(machine: GardenerMachine, findOwner: FindOwner): MachineEntry {
  const { facts, problem, providerId, joined } = machine;
  const describe = (node?: NodeObject): MachineFacts => ({
    ...facts,
    preserved: preservation(machine, node, ownersOf(machine, findOwner)),
  });
  return {
    facts: problem ? unreadable(facts) : describe(),
    problem,
    providerId,
    instanceOf,
    joined,
    withNode: describe,
  };
}

/** The Machine's ID and its Node's come from different programs, and agree only at the end. */
function instanceOf(providerId: string): string {
  return providerId.slice(providerId.lastIndexOf("/") + 1);
}

export function ownersOf({ machineSet, deployment }: GardenerMachine, findOwner: FindOwner): GardenerOwner[] {
  return [
    machineSet === null ? undefined : findOwner("MachineSet", machineSet),
    deployment === null ? undefined : findOwner("MachineDeployment", deployment),
  ].filter((owner) => owner !== undefined);
}

function preservation(
  machine: GardenerMachine,
  node: NodeObject | undefined,
  owners: GardenerOwner[],
): MachineFacts["preserved"] {
  if (machine.preservedUntilAt !== null) {
    return { reason: "machine-controller-manager is preserving the Machine.", untilAt: machine.preservedUntilAt };
  }
  const reason = reasonToLeave(machine, node, owners);
  return reason === null ? null : { reason, untilAt: null };
}

function reasonToLeave(machine: GardenerMachine, node: NodeObject | undefined, owners: GardenerOwner[]): string | null {
  const onNode = node?.annotations[PRESERVE_ANNOTATION];
  const preserve = onNode ?? machine.preserveAnnotation;
  if (preserve !== null && PRESERVING_VALUES.has(preserve)) {
    return `The ${onNode === undefined ? "Machine" : "Node"} has the annotation ${PRESERVE_ANNOTATION}=${preserve}.`;
  }
  if (node && NOT_MANAGED_ANNOTATION in node.annotations)
    return `The Node has the annotation ${NOT_MANAGED_ANNOTATION}.`;
  if (machine.settings.disabled) return "The Machine has spec.disableHealthTimeout.";
  if (machine.phase.startsWith("InPlaceUpdat")) return `The Machine is in the phase ${machine.phase}.`;
  const owner = owners.find(({ frozen, problem }) => frozen || problem);
  if (owner) return `${owner.kind} ${owner.name} is ${owner.frozen ? "frozen" : "malformed, and may be frozen"}.`;
  return null;
}
