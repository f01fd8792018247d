import { z } from "zod";
import type { Labels } from "../../core/model/basics.ts";
import type { NodeFacts, Taint } from "../../core/model/facts.ts";
import { commonText, compareText, conditions, listOf, section, text, textOrNull, time } from "./fields.ts";
import { metadata, type Parsed, readObject } from "./object.ts";
import { shared } from "./shared-text.ts";
import { updaterOf } from "./updaters.ts";

export interface NodeObject extends Parsed {
  facts: NodeFacts;
  /** Only those of `KEPT_ANNOTATIONS`: many others change all the time. */
  annotations: Labels;
}

export const NODE_CLUSTER_NAME = "cluster.x-k8s.io/cluster-name";
export const NODE_CLUSTER_NAMESPACE = "cluster.x-k8s.io/cluster-namespace";
export const PRESERVE_ANNOTATION = "node.machine.sapcloud.io/preserve";
export const NOT_MANAGED_ANNOTATION = "node.machine.sapcloud.io/not-managed-by-mcm";
const KEPT_ANNOTATIONS = [NODE_CLUSTER_NAME, NODE_CLUSTER_NAMESPACE, PRESERVE_ANNOTATION, NOT_MANAGED_ANNOTATION];

const SCHEME = /^([a-z][a-z0-9+.-]*):\/\//i;

const taint = z
  .object({ key: z.string(), value: text, effect: z.string(), timeAdded: time })
  .transform(({ key, value, effect, timeAdded }): Taint => ({ key, value, effect, addedAt: timeAdded }));

// Compiled, as it reads every heartbeat of the fleet.
const schema = z.compile(
  z.object({
    metadata,
    spec: section({ providerID: textOrNull, unschedulable: z.boolean().nullish(), taints: listOf(taint) }),
    status: section({
      conditions,
      nodeInfo: section({ kubeletVersion: commonText, osImage: commonText, systemUUID: textOrNull }),
    }),
  }),
);

export function parseNode(raw: unknown): NodeObject {
  const { identity, data, problem } = readObject(raw, "Node", schema);
  const { labels, annotations, creationTimestamp, deletionTimestamp } = data.metadata;
  const { providerID } = data.spec;
  const cloud = providerID?.match(SCHEME)?.[1];
  const updater = updaterOf(annotations, labels);
  const node: NodeObject = {
    uid: identity.uid,
    name: identity.name,
    namespace: identity.namespace,
    problem,
    annotations: keptOf(annotations),
    facts: {
      uid: identity.uid,
      name: identity.name,
      createdAt: creationTimestamp,
      labels,
      conditions: data.status.conditions,
      taints: data.spec.taints.sort((a, b) => compareText(a.key, b.key) || compareText(a.effect, b.effect)),
      unschedulable: data.spec.unschedulable ?? false,
      zone: labels["topology.kubernetes.io/zone"] || labels["failure-domain.beta.kubernetes.io/zone"] || null,
      kubeletVersion: data.status.nodeInfo.kubeletVersion,
      osImage: data.status.nodeInfo.osImage,
      providerId: providerID,
      zoneId: labels["topology.k8s.aws/zone-id"] || null,
      region: labels["topology.kubernetes.io/region"] || labels["failure-domain.beta.kubernetes.io/region"] || null,
      cloud: cloud === undefined ? null : shared(cloud.toLowerCase()),
    },
  };
  if (deletionTimestamp !== null) node.facts.deletingSince = deletionTimestamp;
  const { systemUUID } = data.status.nodeInfo;
  if (systemUUID) node.facts.systemUuid = systemUUID.toLowerCase();
  if (updater !== undefined) node.facts.updater = updater;
  return node;
}

function keptOf(annotations: Labels): Labels {
  const kept: Record<string, string> = {};
  for (const key of KEPT_ANNOTATIONS) if (annotations[key] !== undefined) kept[key] = annotations[key];
  return kept;
}
