import { z } from "zod";
import type { HandOver, MachineFacts } from "../../core/model/facts.ts";
import { conditions, section, text, textOrNull, time } from "../objects/fields.ts";
import { type MachineEntry, unreadable } from "../objects/join.ts";
import { type Metadata, metadata, type Parsed, readObject } from "../objects/object.ts";
import { GROUP, TAKEN_OVER_ANNOTATION } from "./names.ts";

const ROLE_LABEL = `${GROUP}/cluster-api-machine-role`;
const CLUSTER_LABEL = `${GROUP}/cluster-api-cluster`;
const ZONE_LABEL = `${GROUP}/zone`;
/** Set by a check with the bare-metal strategy, and removed once the host is back. */
const POWER_CYCLE_ANNOTATION = "host.metal3.io/external-remediation";

export interface OpenShiftMachine extends Parsed, MachineEntry {
  clusterName: string | null;
}

const schema = z.object({
  metadata,
  spec: section({ providerID: textOrNull }),
  status: section({
    phase: text,
    errorMessage: text,
    lastUpdated: time,
    authoritativeAPI: textOrNull,
    nodeRef: section({ name: textOrNull }),
    conditions,
  }),
});

export function parseOpenShiftMachine(raw: unknown): OpenShiftMachine {
  const { identity, data, problem } = readObject(raw, "Machine", schema);
  const { labels, ownerReferences, creationTimestamp, deletionTimestamp } = data.metadata;
  const { phase, errorMessage, lastUpdated, authoritativeAPI, nodeRef } = data.status;
  const owner = ownerReferences.find(({ controller }) => controller);
  const controlPlane = labels[ROLE_LABEL] === "master";
  const facts: MachineFacts = {
    uid: identity.uid,
    name: identity.name,
    namespace: identity.namespace,
    standIn: false,
    createdAt: creationTimestamp ?? 0,
    deletingSince: deletionTimestamp,
    labels,
    conditions: data.status.conditions,
    nodeName: nodeRef.name,
    pool: owner?.name ?? null,
    repairer: repairerOf(owner, controlPlane),
    controlPlane: controlPlane ? { memberHealthy: null } : null,
    topologyPart: null,
    failureDomain: labels[ZONE_LABEL] || null,
    kubernetesVersion: null,
    infrastructureReadyAt: null,
    readinessGates: [],
    skippedBy: null,
    remediationRequested: false,
    failure: phase === "Failed" ? errorMessage || "The Machine's phase is Failed." : null,
    updatingInPlaceSince: null,
    preserved: preservationOf(authoritativeAPI),
    ownerSuspectSince: null,
    handOver: handOverOf(data.metadata),
  };
  // It changes with every report on the Node too, so it is kept only for as long as it matters.
  if (nodeRef.name === null) facts.startupSince = lastUpdated;
  return {
    uid: identity.uid,
    name: identity.name,
    namespace: identity.namespace,
    problem,
    facts: problem ? unreadable(facts) : facts,
    providerId: data.spec.providerID,
    joined: nodeRef.name !== null,
    clusterName: labels[CLUSTER_LABEL] || null,
  };
}

/** A ControlPlaneMachineSet takes ownership of its Machines only once it is Active, so ownership is enough to go by. */
function repairerOf(
  owner: Metadata["ownerReferences"][number] | undefined,
  controlPlane: boolean,
): MachineFacts["repairer"] {
  if (owner === undefined) {
    const lacking = controlPlane ? "active ControlPlaneMachineSet" : "MachineSet";
    return { kind: "none", description: `No ${lacking} owns this Machine, so nothing can replace it.` };
  }
  const description = `${owner.kind} ${owner.name} replaces this Machine once it is deleted.`;
  return { kind: "owner", ownerKind: owner.kind, ownerName: owner.name, description };
}

/** While OpenShift moves a Machine to Cluster API, and afterwards, this object is only a copy. */
function preservationOf(authoritativeAPI: string | null): MachineFacts["preserved"] {
  if (authoritativeAPI === null || authoritativeAPI === "MachineAPI") return null;
  const reason = `Its authoritativeAPI is ${authoritativeAPI}, so OpenShift's Machine API does not manage it.`;
  return { reason, untilAt: null };
}

/** A deletion leaves no trace of who asked for it, so it is never shown as ours. */
function handOverOf({ deletionTimestamp, annotations }: Metadata): HandOver | null {
  if (deletionTimestamp !== null) {
    return { ours: false, progress: "acting", reason: "Deleting", message: "OpenShift is deleting the Machine." };
  }
  if (TAKEN_OVER_ANNOTATION in annotations) {
    const message = "A remediator has its request.";
    return { ours: true, progress: "waiting", reason: "ExternalRemediation", message, takenOver: "request" };
  }
  if (!(POWER_CYCLE_ANNOTATION in annotations)) return null;
  const message = "OpenShift is power-cycling its host.";
  return {
    ours: false,
    progress: "waiting",
    reason: "ExternalRemediation",
    message,
    needsCheck: false,
    countsAsUnhealthy: true,
  };
}
