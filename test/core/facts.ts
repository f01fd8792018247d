import type { ClusterFacts, Condition, MachineFacts, NodeFacts, Observation } from "../../src/core/model/facts.ts";
import type { PolicySpec, PolicyVersion } from "../../src/core/model/policy.ts";

export const START = Date.parse("2026-01-15T12:00:00Z");
const LONG_AGO = START - 86_400_000;

/** Tests speak in seconds from the start. */
export const at = (seconds: number) => START + Math.round(seconds * 1000);
export const secondsOf = (instant: number) => (instant - START) / 1000;

export function condition(type: string, status: string, lastTransitionAt: number | null = LONG_AGO): Condition {
  return { type, status, reason: "", message: "", lastTransitionAt };
}

export function nodeFacts(name: string, fields: Partial<NodeFacts> = {}): NodeFacts {
  const pressures = ["MemoryPressure", "DiskPressure", "PIDPressure"].map((type) => condition(type, "False"));
  return {
    uid: `node-${name}`,
    name,
    createdAt: LONG_AGO,
    labels: {},
    conditions: [condition("Ready", "True"), ...pressures],
    taints: [],
    unschedulable: false,
    zone: null,
    kubeletVersion: "v1.34.1",
    osImage: "Flatcar 4230",
    providerId: null,
    zoneId: null,
    region: null,
    cloud: null,
    ...fields,
  };
}

export function machineFacts(name: string, fields: Partial<MachineFacts> = {}): MachineFacts {
  return {
    uid: name,
    name,
    namespace: "default",
    standIn: false,
    createdAt: LONG_AGO,
    deletingSince: null,
    labels: {},
    conditions: [],
    nodeName: name,
    pool: "workers",
    repairer: { kind: "owner", ownerKind: "MachineSet", ownerName: "workers-1", description: "Its MachineSet." },
    controlPlane: null,
    topologyPart: null,
    failureDomain: null,
    kubernetesVersion: "v1.34.1",
    infrastructureReadyAt: null,
    readinessGates: [],
    skippedBy: null,
    remediationRequested: false,
    failure: null,
    updatingInPlaceSince: null,
    preserved: null,
    ownerSuspectSince: null,
    handOver: null,
    ...fields,
  };
}

export function healthy(name: string, machine: Partial<MachineFacts> = {}, node: Partial<NodeFacts> = {}): Observation {
  return { machine: machineFacts(name, machine), node: { kind: "present", facts: nodeFacts(name, node) } };
}

export function workers(count: number, prefix = "m", machine = {}, node = {}): Observation[] {
  return Array.from({ length: count }, (_, index) => healthy(`${prefix}${index}`, machine, node));
}

export const CONTROL_PLANE = { pool: "control-plane", controlPlane: { memberHealthy: null } };
export const STAND_IN: Partial<MachineFacts> = {
  standIn: true,
  pool: null,
  repairer: { kind: "none", description: "No Machine manages this Node." },
};

export function clusterFacts(fields: Partial<ClusterFacts> = {}): ClusterFacts {
  return {
    paused: false,
    infrastructureReadyAt: LONG_AGO,
    controlPlaneInitializedAt: LONG_AGO,
    deletedNodeOutranksGates: false,
    defaultMaxInFlight: "20%",
    topology: null,
    mirroredChecks: [],
    ...fields,
  };
}

export function notReadyFor(timeoutSeconds: number) {
  return { unhealthyNodeConditions: ["False", "Unknown"].map((status) => ({ type: "Ready", status, timeoutSeconds })) };
}

/** Ready False or Unknown for 300 s, with no limit on repairs in flight. */
export function policy(spec: PolicySpec = {}, name = "workers", version = 1): PolicyVersion {
  return {
    name,
    version,
    spec: { checks: notReadyFor(300), ...spec, remediation: { maxInFlight: "100%", ...spec.remediation } },
  };
}

export function mirror(fields = {}) {
  return {
    kind: "MachineHealthCheck",
    name: "own",
    origin: "MachineHealthCheck default/own",
    selector: {},
    paused: false,
    sharedTimeoutSeconds: null,
    deliveredPolicy: null,
    warnings: [],
    checks: notReadyFor(300),
    ...fields,
  };
}

export const REBOOT = {
  action: "Template",
  timeoutSeconds: 600,
  templateRef: { apiVersion: "example.com/v1", kind: "RebootTemplate", name: "soft" },
} as const;
