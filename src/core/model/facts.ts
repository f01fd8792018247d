import type { Instant, IntOrPercent, LabelSelector, Labels } from "./basics.ts";
import type { Checks, RemediationSpec } from "./policy.ts";
import type { NodeAlert } from "./signal.ts";

// What providers make of a cluster's objects. Facts are plain JSON: they are stored as history and replayed.
// They hold nothing that a heartbeat changes, so equal facts mean that there is no work to do.

export interface Condition {
  type: string;
  status: string;
  reason: string;
  message: string;
  lastTransitionAt: Instant | null;
}

export interface Taint {
  key: string;
  value: string;
  effect: string;
  addedAt: Instant | null;
}

export interface NodeFacts {
  uid: string;
  name: string;
  createdAt: Instant | null;
  labels: Labels;
  conditions: Condition[];
  taints: Taint[];
  unschedulable: boolean;
  zone: string | null;
  kubeletVersion: string | null;
  osImage: string | null;
  providerId: string | null;
  /** Names the same zone in every account, which the zone's name need not. */
  zoneId: string | null;
  region: string | null;
  /** The scheme of its provider ID, such as "aws". */
  cloud: string | null;
  deletingSince?: Instant;
  /** The program that is updating or rebooting it. */
  updater?: string;
  /** How far its clock is ahead of ours, negative if behind. Absent unless a heartbeat has shown it to be wrong. */
  clockOffsetSeconds?: number;
  /** The time of its last heartbeat. Absent unless the next is long overdue. */
  silentSince?: Instant;
  /** What Alertmanager has said of it. The engine adds these, and no provider does. */
  alerts?: NodeAlert[];
  /** What its firmware calls the computer, in lower case. */
  systemUuid?: string;
}

export type NodeView =
  | { kind: "present"; facts: NodeFacts }
  /** The Machine names no Node yet, or its cluster has none to read. */
  | { kind: "awaited" }
  /** Missing from the stream, and a live read agreed. */
  | { kind: "deleted" }
  /** Missing from the stream or malformed, and no live read has settled it. Never grounds for action. */
  | { kind: "unconfirmed" };

/** Who replaces a Machine that is handed over. `description` is a sentence for people. */
export type Repairer =
  { kind: "owner"; ownerKind: string; ownerName: string; description: string } | { kind: "none"; description: string };

/** A hand-over that shows on the Machine, whoever made it. */
export interface HandOver {
  ours: boolean;
  /** `refused`: the owner has said that it will not act. `acting`: it has begun, so withdrawal is too late. */
  progress: "waiting" | "refused" | "acting";
  /** The owner's own words. */
  reason: string;
  message: string;
  /** On another's hand-over: whether it comes to nothing unless one of the cluster's own checks follows it up. */
  needsCheck?: boolean;
  /** On one that a check made before we put it on standby: whether it went to the owner, or to a remediator. */
  takenOver?: "owner" | "request";
  /** While it shows, the Machine counts against `triggerIf` however well its Node is. */
  countsAsUnhealthy?: true;
}

export interface MachineFacts {
  uid: string;
  name: string;
  /** Empty for a Node that stands as its own Machine. */
  namespace: string;
  /** True where there is no Machine object and the Node stands in for one. */
  standIn: boolean;
  createdAt: Instant;
  deletingSince: Instant | null;
  labels: Labels;
  conditions: Condition[];
  nodeName: string | null;
  /** The name of its MachineDeployment, else of its owner; null for neither. */
  pool: string | null;
  repairer: Repairer;
  /** Null for a worker. `memberHealthy` is the provider's word on its etcd member, null where it has none. */
  controlPlane: { memberHealthy: boolean | null } | null;
  /** The part of its cluster's topology that it belongs to. */
  topologyPart: { kind: "controlPlane" } | { kind: "machineDeployment"; name: string } | null;
  failureDomain: string | null;
  kubernetesVersion: string | null;
  infrastructureReadyAt: Instant | null;
  /** The Machine's own conditions that readiness needs, beside its Node's health. */
  readinessGates: { type: string; polarity: "Positive" | "Negative"; optional: boolean }[];
  /** The annotation or label that leaves it out of every check. */
  skippedBy: string | null;
  /** Someone else asked for its repair by annotation. Our own marks never set this. */
  remediationRequested: boolean;
  /** A terminal failure that its provider reports. */
  failure: string | null;
  updatingInPlaceSince: Instant | null;
  /** Why its provider wants it left alone. */
  preserved: { reason: string; untilAt: Instant | null } | null;
  /** When its own controller began to time it, for a mirrored check with a shared timer. */
  ownerSuspectSince: Instant | null;
  handOver: HandOver | null;
  /** Its own controller counts it as a replacement under way, so it takes a slot from its pool's other Machines. */
  occupiesSlot?: boolean;
  /** Its own controller is still waiting for it to come up, and applies no rule but the start-up timeout. */
  creating?: boolean;
  /** The time that its own controller gives this very Machine to come up. */
  startupTimeoutSeconds?: number;
  /** Set where its own controller times its start-up from a later moment than its creation. Null: not yet begun. */
  startupSince?: Instant | null;
  /** A sentence on why its Node's name and its provider ID do not agree on which Node is its own. */
  pairingDoubt?: string;
}

export interface Observation {
  machine: MachineFacts;
  node: NodeView;
}

/** The health block of a class, or a Cluster's override of one. */
export interface HealthBlock {
  checks?: Checks;
  remediation?: RemediationSpec;
}

/** A check of the cluster's own: judged, shown and recorded, but enforced by its own controller. */
export interface MirroredCheck extends HealthBlock {
  kind: string;
  name: string;
  /** Where its values come from, in words. */
  origin: string;
  selector: LabelSelector;
  paused: boolean;
  /** The pause is ours, so we enforce the check in its controller's place. */
  guarded?: true;
  /** It has hosts power-cycled, which none of our steps does. To copy or enforce it would get them deleted. */
  powerCycles?: true;
  /** Set where every finding, a deleted Node included, waits on one timer that starts at `ownerSuspectSince`. */
  sharedTimeoutSeconds: number | null;
  /** Set where we wrote this check ourselves, by native delivery. */
  deliveredPolicy: { name: string; version: number } | null;
  warnings: string[];
}

export interface TopologyPart {
  /** Null for the control plane. */
  name: string | null;
  machineDeploymentClass: string | null;
  /** How the Cluster treats its class's block. An override of our own making counts as `inherits`. */
  relation: "inherits" | "overrides" | "disables";
  classBlock: HealthBlock | null;
  override: HealthBlock | null;
  /** What its controller enforces; null for no check. */
  effective: HealthBlock | null;
}

export interface Topology {
  className: string;
  classNamespace: string;
  classFound: boolean;
  parts: TopologyPart[];
}

export interface ClusterFacts {
  paused: boolean;
  /** Null while not ready. 0 where the provider has no such gate. */
  infrastructureReadyAt: Instant | null;
  controlPlaneInitializedAt: Instant | null;
  /** Whether a deleted Node counts even while the two gates above are shut. */
  deletedNodeOutranksGates: boolean;
  defaultMaxInFlight: IntOrPercent;
  topology: Topology | null;
  mirroredChecks: MirroredCheck[];
  /** A sentence on an upgrade that restarts the cluster's Nodes in place. Absent unless one is under way. */
  upgrade?: string;
}

export interface ClassFacts {
  name: string;
  namespace: string;
  controlPlane: HealthBlock | null;
  machineDeployments: { className: string; block: HealthBlock | null }[];
}

/** An object that could not be read. Its neighbours are still judged. */
export interface ObjectProblem {
  kind: string;
  name: string;
  message: string;
}

/** One change in our view of a cluster: the input of live judging, and what replay rebuilds from history. */
export type ViewChange =
  /** The whole cluster, which makes the view fresh. Machines not listed are gone. */
  | { kind: "synced"; facts: ClusterFacts; observations: Observation[] }
  /** The view is stale until the next `synced`. `sinceAt` is the last moment at which it was known to be good. */
  | { kind: "lost"; reason: string; sinceAt: Instant; cause?: "clock" | "management" }
  | { kind: "cluster"; facts: ClusterFacts }
  | { kind: "machine"; observation: Observation }
  | { kind: "machineGone"; uid: string }
  | { kind: "problems"; problems: ObjectProblem[] };
