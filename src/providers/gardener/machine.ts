import { z } from "zod";
import type { Instant } from "../../core/model/basics.ts";
import type { HandOver, MachineFacts } from "../../core/model/facts.ts";
import { parseDuration } from "../../manifests/duration.ts";
import {
  conditions,
  section,
  sortedConditions,
  sortedKeys,
  stringMap,
  text,
  textOrNull,
  time,
} from "../objects/fields.ts";
import { metadata, type Parsed, readObject } from "../objects/object.ts";
import { PRESERVE_ANNOTATION } from "../objects/node.ts";

export const GROUP = "machine.sapcloud.io";
export const API_VERSION = `${GROUP}/v1alpha1`;
export const DEPLOYMENT_LABEL = "name";
const NODE_LABEL = "node";
const CREATION_TIMEOUT_ANNOTATION = "node.machine.sapcloud.io/effective-creation-timeout";

/** The phase shows as a condition of this type, so that only a Running Machine is ready. */
const RUNNING = "Running";
const GATES: MachineFacts["readinessGates"] = [{ type: RUNNING, polarity: "Positive", optional: false }];
const BEFORE_JOINING = new Set(["", "Pending", "Available", "CrashLoopBackOff"]);

/** The settings of machine-controller-manager's own check. Null: its default. */
export interface HealthSettings {
  nodeConditions: string | null;
  healthTimeoutSeconds: number | null;
  creationTimeoutSeconds: number | null;
  disabled: boolean;
}

export interface GardenerMachine extends Parsed {
  /** `preserved` is left null: it depends on the Node and the owners too. */
  facts: MachineFacts;
  providerId: string | null;
  joined: boolean;
  phase: string;
  machineSet: string | null;
  deployment: string | null;
  settings: HealthSettings;
  preserveAnnotation: string | null;
  preservedUntilAt: Instant | null;
}

const duration = textOrNull.transform((value, context) => {
  const seconds = value === null ? null : parseDuration(value);
  if (value === null || seconds !== null) return seconds;
  context.issues.push({ code: "custom", input: value, message: "expected a duration such as 10m" });
  return z.NEVER;
});

const schema = z.object({
  metadata,
  spec: section({
    providerID: textOrNull,
    nodeConditions: z.string().nullish(),
    healthTimeout: duration,
    creationTimeout: duration,
    disableHealthTimeout: z.boolean().nullish(),
    nodeTemplate: section({ metadata: section({ labels: stringMap }) }),
  }),
  status: section({
    conditions,
    currentStatus: section({ phase: text, lastUpdateTime: time, preserveExpiryTime: time }),
    lastOperation: section({ description: text, type: text, state: text }),
  }),
});
type Data = z.output<typeof schema>;

export function parseGardenerMachine(raw: unknown): GardenerMachine {
  const { identity, data, problem } = readObject(raw, "Machine", schema);
  const { spec, status } = data;
  const { labels, annotations, ownerReferences, creationTimestamp, deletionTimestamp } = data.metadata;
  const { phase, lastUpdateTime, preserveExpiryTime } = status.currentStatus;
  const machineSet = ownerReferences.find(({ kind }) => kind === "MachineSet")?.name ?? null;
  const deployment = labels[DEPLOYMENT_LABEL] || null;
  const nodeLabels = spec.nodeTemplate.metadata.labels;
  const leaving = deletionTimestamp !== null || phase === "Terminating";
  const facts: MachineFacts = {
    uid: identity.uid,
    name: identity.name,
    namespace: identity.namespace,
    standIn: false,
    createdAt: creationTimestamp ?? 0,
    deletingSince: deletionTimestamp,
    labels: sortedKeys({ ...nodeLabels, ...labels }),
    conditions: sortedConditions([...status.conditions, phaseCondition(data)]),
    nodeName: labels[NODE_LABEL] || null,
    pool: deployment ?? machineSet,
    repairer: repairerOf(machineSet),
    controlPlane: null,
    topologyPart: null,
    failureDomain: nodeLabels["topology.kubernetes.io/zone"] || null,
    kubernetesVersion: nodeLabels["worker.gardener.cloud/kubernetes-version"] || null,
    infrastructureReadyAt: null,
    readinessGates: GATES,
    skippedBy: null,
    remediationRequested: false,
    failure: phase === "Failed" ? status.lastOperation.description || "The Machine's phase is Failed." : null,
    updatingInPlaceSince: phase === "InPlaceUpdating" ? (lastUpdateTime ?? 0) : null,
    preserved: null,
    ownerSuspectSince: phase === "Unknown" && !spec.disableHealthTimeout ? lastUpdateTime : null,
    handOver: leaving || (phase === "Failed" && preserveExpiryTime === null) ? underWay(data) : null,
    occupiesSlot: leaving || (phase !== RUNNING && phase !== "Unknown" && preserveExpiryTime === null),
  };
  if (BEFORE_JOINING.has(phase)) {
    facts.creating = true;
    // The controller passes over an annotation that it cannot parse.
    const timeoutSeconds = parseDuration(annotations[CREATION_TIMEOUT_ANNOTATION] ?? "");
    if (timeoutSeconds !== null && timeoutSeconds > 0) facts.startupTimeoutSeconds = timeoutSeconds;
  }
  return {
    uid: identity.uid,
    name: identity.name,
    namespace: identity.namespace,
    problem,
    facts,
    providerId: spec.providerID,
    joined: phase === RUNNING || phase === "Unknown" || (!BEFORE_JOINING.has(phase) && status.conditions.length > 0),
    phase,
    machineSet,
    deployment,
    settings: {
      nodeConditions: spec.nodeConditions ?? null,
      healthTimeoutSeconds: spec.healthTimeout,
      creationTimeoutSeconds: spec.creationTimeout,
      disabled: spec.disableHealthTimeout ?? false,
    },
    preserveAnnotation: annotations[PRESERVE_ANNOTATION] ?? null,
    preservedUntilAt: preserveExpiryTime,
  };
}

function phaseCondition({ status }: Data): MachineFacts["conditions"][number] {
  const { phase, lastUpdateTime } = status.currentStatus;
  const running = phase === RUNNING;
  return {
    type: RUNNING,
    status: running ? "True" : "False",
    reason: phase || "Creating",
    message: running ? "" : status.lastOperation.description,
    lastTransitionAt: lastUpdateTime,
  };
}

function repairerOf(machineSet: string | null): MachineFacts["repairer"] {
  if (machineSet === null) {
    return { kind: "none", description: "No MachineSet owns this Machine, so nothing can replace it." };
  }
  const description = `MachineSet ${machineSet} replaces this Machine once it is deleted.`;
  return { kind: "owner", ownerKind: "MachineSet", ownerName: machineSet, description };
}

/** A deletion leaves no trace of who asked for it, so it is never shown as ours. */
function underWay({ status }: Data): HandOver {
  const { description, type, state } = status.lastOperation;
  const deleting = type === "Delete" && description !== "";
  return {
    ours: false,
    progress: "acting",
    reason: deleting ? `Delete${state}` : "Terminating",
    message: deleting ? description : "machine-controller-manager is replacing the Machine.",
  };
}
