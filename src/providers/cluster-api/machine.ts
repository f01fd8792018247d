import { z } from "zod";
import { findCondition } from "../../core/judge/match.ts";
import type { Labels } from "../../core/model/basics.ts";
import type { Condition, MachineFacts, Repairer } from "../../core/model/facts.ts";
import {
  commonText,
  conditions,
  digText,
  listOf,
  section,
  sortedConditions,
  textOrNull,
  trueSince,
} from "../objects/fields.ts";
import { type MachineEntry, unreadable } from "../objects/join.ts";
import { type Metadata, metadata, type Parsed, readObject } from "../objects/object.ts";
import { shared } from "../objects/shared-text.ts";
import { handOverOf, type Marks, marksOf } from "./hand-over.ts";
import {
  type CapiVersion,
  CLUSTER_NAME_LABEL,
  CONTROL_PLANE_LABEL,
  DEPLOYMENT_LABEL,
  HEALTH_CHECK_SUCCEEDED,
  PAUSED_ANNOTATION,
  SKIP_ANNOTATION,
  TOPOLOGY_DEPLOYMENT_LABEL,
  TOPOLOGY_OWNED_LABEL,
  versionOf,
} from "./names.ts";

export interface CapiMachine extends Parsed, MachineEntry {
  clusterName: string;
  marks: Marks;
}

type Gate = MachineFacts["readinessGates"][number];
type Owner = Metadata["ownerReferences"][number];

const gate = z.object({ conditionType: z.string(), polarity: z.enum(["Positive", "Negative"]).nullish() }).transform(
  ({ conditionType, polarity }): Gate => ({
    type: conditionType,
    polarity: polarity ?? "Positive",
    optional: false,
  }),
);

const schema = z.compile(
  z.object({
    metadata,
    spec: section({
      providerID: textOrNull,
      version: commonText,
      failureDomain: commonText,
      readinessGates: listOf(gate),
    }),
    status: section({
      conditions,
      nodeRef: section({ name: textOrNull }),
      failureDomain: textOrNull,
      failureReason: textOrNull,
      failureMessage: textOrNull,
      v1beta2: section({ conditions }),
      deprecated: section({ v1beta1: section({ conditions }) }),
    }),
  }),
);

const BUILT_IN_GATES: Record<CapiVersion, Gate[]> = {
  v1beta2: [
    { type: "BootstrapConfigReady", polarity: "Positive", optional: false },
    { type: "InfrastructureReady", polarity: "Positive", optional: false },
    { type: HEALTH_CHECK_SUCCEEDED, polarity: "Positive", optional: true },
    { type: "Deleting", polarity: "Negative", optional: true },
    { type: "Updating", polarity: "Negative", optional: true },
  ],
  v1beta1: [
    { type: "BootstrapReady", polarity: "Positive", optional: false },
    { type: "InfrastructureReady", polarity: "Positive", optional: false },
    { type: HEALTH_CHECK_SUCCEEDED, polarity: "Positive", optional: true },
  ],
};

export function parseMachine(raw: unknown): CapiMachine {
  const { identity, data, problem } = readObject(raw, "Machine", schema);
  const { spec, status } = data;
  const { labels, annotations, creationTimestamp, deletionTimestamp } = data.metadata;
  const { uid, name, namespace } = identity;
  const version = versionOf(raw);
  const owner = ownerOf(data.metadata);
  const lists =
    version === "v1beta2"
      ? { v1beta2: status.conditions, v1beta1: status.deprecated.v1beta1.conditions }
      : { v1beta2: status.v1beta2.conditions, v1beta1: status.conditions };
  const marks = marksOf(annotations, lists);
  const facts: MachineFacts = {
    uid,
    name,
    namespace,
    standIn: false,
    createdAt: creationTimestamp ?? 0,
    deletingSince: deletionTimestamp,
    labels,
    conditions: withGateConditions(status.conditions, status.v1beta2.conditions, spec.readinessGates),
    // Read leniently, so that a malformed Machine's Node is not taken for a Node with no Machine.
    nodeName: digText(raw, "status", "nodeRef", "name"),
    pool: labels[DEPLOYMENT_LABEL] || (owner?.name ?? null),
    repairer: repairerOf(owner),
    controlPlane: CONTROL_PLANE_LABEL in labels ? { memberHealthy: memberHealthy(status.conditions) } : null,
    topologyPart: topologyPartOf(labels),
    failureDomain: spec.failureDomain ?? status.failureDomain,
    kubernetesVersion: spec.version,
    infrastructureReadyAt: trueSince(status.conditions, "InfrastructureReady"),
    readinessGates:
      spec.readinessGates.length === 0 ? BUILT_IN_GATES[version] : [...BUILT_IN_GATES[version], ...spec.readinessGates],
    skippedBy: [PAUSED_ANNOTATION, SKIP_ANNOTATION].find((key) => key in annotations) ?? null,
    remediationRequested: marks.annotation === "theirs",
    failure: version === "v1beta1" ? failureOf(status.failureReason, status.failureMessage) : null,
    updatingInPlaceSince: trueSince(status.conditions, "Updating"),
    preserved: null,
    ownerSuspectSince: null,
    handOver: handOverOf({
      marks,
      version,
      lists,
      deleting: deletionTimestamp !== null,
      ownerKind: owner?.kind ?? null,
    }),
  };
  return {
    uid,
    name,
    namespace,
    problem,
    facts: problem ? unreadable(facts) : facts,
    providerId: spec.providerID,
    joined: facts.nodeName !== null,
    clusterName: labels[CLUSTER_NAME_LABEL] ?? digText(raw, "spec", "clusterName") ?? "",
    marks,
  };
}

/** A Cluster owns each Machine that nothing else does, but never replaces one. */
function ownerOf({ ownerReferences }: Metadata): Owner | undefined {
  const owners = ownerReferences.filter(({ kind }) => kind !== "Cluster");
  return owners.find(({ controller }) => controller) ?? owners[0];
}

function repairerOf(owner: Owner | undefined): Repairer {
  if (!owner) return { kind: "none", description: "This Machine has no owner, so nothing can replace it." };
  const description =
    owner.kind === "MachinePool"
      ? `MachinePool ${owner.name} does not replace a marked Machine, so only a Template step can repair it.`
      : `${owner.kind} ${owner.name} replaces this Machine once it is handed over.`;
  return { kind: "owner", ownerKind: owner.kind, ownerName: owner.name, description: shared(description) };
}

function memberHealthy(list: Condition[]): boolean | null {
  const member = findCondition(list, "EtcdMemberHealthy");
  return member ? member.status === "True" : null;
}

function topologyPartOf(labels: Labels): MachineFacts["topologyPart"] {
  if (!(TOPOLOGY_OWNED_LABEL in labels)) return null;
  if (CONTROL_PLANE_LABEL in labels) return { kind: "controlPlane" };
  const name = labels[TOPOLOGY_DEPLOYMENT_LABEL];
  return name ? { kind: "machineDeployment", name } : null;
}

function failureOf(reason: string | null, message: string | null): string | null {
  return [reason, message].filter(Boolean).join(": ") || null;
}

/** In v1beta1, readiness gates name conditions in `status.v1beta2`. */
function withGateConditions(own: Condition[], newer: Condition[], gates: Gate[]): Condition[] {
  const gated = newer.filter(({ type }) => gates.some((each) => each.type === type) && !findCondition(own, type));
  return gated.length === 0 ? own : sortedConditions([...own, ...gated]);
}
