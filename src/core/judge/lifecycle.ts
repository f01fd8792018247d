import type { MachineFacts, NodeFacts, Observation } from "../model/facts.ts";
import type { MachineMemory } from "../model/memory.ts";
import { isNodeless } from "./quorum.ts";

/** Where a Machine is in its life. In any phase but `IN_SERVICE`, a Node that is not Ready need not be sick. */
export type LifecyclePhase = "EXCLUDED" | "LEAVING" | "POWERED_OFF" | "UPDATING" | "JOINING" | "IN_SERVICE";

export interface Lifecycle {
  phase: LifecyclePhase;
  /** A sentence that names what shows it. */
  message: string;
}

interface PhaseTraits {
  /** Whether its Node says anything of an outage. One that is joining does so only once a check has condemned it. */
  countsInOutage: "always" | "onceCondemned" | "never";
  /** Whether it adds to the size of its pool, and so to a `maxInFlight` that is a percentage. */
  countsInPool: boolean;
  /** Whether the phase takes a sound Node down, so that timeouts run afresh once it is back in service. */
  restartsTimeouts: boolean;
}

export const PHASES: Readonly<Record<LifecyclePhase, PhaseTraits>> = {
  EXCLUDED: { countsInOutage: "never", countsInPool: true, restartsTimeouts: false },
  LEAVING: { countsInOutage: "never", countsInPool: false, restartsTimeouts: false },
  POWERED_OFF: { countsInOutage: "never", countsInPool: false, restartsTimeouts: true },
  UPDATING: { countsInOutage: "never", countsInPool: true, restartsTimeouts: true },
  JOINING: { countsInOutage: "onceCondemned", countsInPool: true, restartsTimeouts: false },
  IN_SERVICE: { countsInOutage: "always", countsInPool: true, restartsTimeouts: false },
};

const EXCLUDE_LABEL = "remediation.medik8s.io/exclude-from-remediation";
const SHUTDOWN_TAINT = "node.cloudprovider.kubernetes.io/shutdown";
/** Each says that the Node's removal has been decided. `DeletionCandidateOfClusterAutoscaler` does not. */
const REMOVAL_TAINTS: ReadonlySet<string> = new Set([
  "ToBeDeletedByClusterAutoscaler",
  "karpenter.sh/disrupted",
  "karpenter.sh/disruption",
  "cloud.google.com/impending-node-termination",
  "aws-node-termination-handler/spot-itn",
  "aws-node-termination-handler/asg-lifecycle-termination",
]);

const IN_SERVICE: Lifecycle = { phase: "IN_SERVICE", message: "It is in service." };
const JOINING: Lifecycle = { phase: "JOINING", message: "It is new, and has yet to come up." };

/** Of several phases that apply, the first in `PHASES` wins, except that a Machine's own deletion wins over all. */
export function lifecycleOf(observation: Observation, memory: Pick<MachineMemory, "booting">): Lifecycle {
  const { machine, node } = observation;
  if (machine.deletingSince !== null) return { phase: "LEAVING", message: "It is being deleted." };
  const excludedBy = exclusionOf(observation);
  if (excludedBy !== null) return { phase: "EXCLUDED", message: `It is left out by ${excludedBy}.` };
  const ofNode = node.kind === "present" ? lifecycleOfNode(machine, node.facts) : null;
  if (ofNode !== null) return ofNode;
  if (machine.updatingInPlaceSince !== null) {
    return { phase: "UPDATING", message: "The Machine is being updated in place." };
  }
  if (isNodeless(machine)) return machine.infrastructureReadyAt === null ? JOINING : IN_SERVICE;
  return node.kind === "awaited" || machine.creating || memory.booting ? JOINING : IN_SERVICE;
}

/** The annotation or label, on the Machine or its Node, that tells Fleetmedic to leave it alone. */
export function exclusionOf({ machine, node }: Observation): string | null {
  return machine.skippedBy ?? (node.kind === "present" ? nodeExclusion(node.facts) : null);
}

export function nodeExclusion({ labels }: NodeFacts): string | null {
  return labels[EXCLUDE_LABEL] === "true" ? EXCLUDE_LABEL : null;
}

function lifecycleOfNode(machine: MachineFacts, node: NodeFacts): Lifecycle | null {
  if (node.deletingSince !== undefined) return { phase: "LEAVING", message: "Its Node is being deleted." };
  const removal = node.taints.find(({ key }) => REMOVAL_TAINTS.has(key));
  if (removal !== undefined) {
    return { phase: "LEAVING", message: `Its Node is being removed: it has the taint ${removal.key}.` };
  }
  // A Machine is meant to run for as long as it exists, so only a Node without one can be off on purpose.
  if (machine.standIn && node.taints.some(({ key }) => key === SHUTDOWN_TAINT)) {
    return { phase: "POWERED_OFF", message: `Its Node is powered off: it has the taint ${SHUTDOWN_TAINT}.` };
  }
  if (node.updater === undefined) return null;
  return { phase: "UPDATING", message: `Its Node is being updated by ${node.updater}.` };
}
