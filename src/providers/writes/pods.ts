import type { Instant } from "../../core/model/basics.ts";
import { findCondition } from "../../core/judge/match.ts";
import { listAll, type RawObject } from "../../kube/list.ts";
import { dig, digList, digText } from "../objects/fields.ts";
import { collectionPath, type Resource } from "../resource.ts";
import { WriteFailure } from "./failure.ts";
import type { LiveNode } from "./live-machine.ts";

export const PODS: Resource = { apiVersion: "v1", kind: "Pod", plural: "pods" };

/** A kubelet runs 110 by default, but finished Pods can pile up. */
const MAX_PODS = 20_000;
const MIRROR_ANNOTATION = "kubernetes.io/config.mirror";
const DRAIN_LABEL = "cluster.x-k8s.io/drain";
const UNSCHEDULABLE_TAINT = "node.kubernetes.io/unschedulable";

/** A Pod that a drain has still to deal with. */
export interface DrainedPod {
  namespace: string;
  name: string;
  uid: string;
  labels: unknown;
  /** `discard` is an eviction that nothing waits for, since the Pod has finished. */
  needs: "evict" | "discard" | "terminate" | "complete";
}

/** The Node's Pods that stand between it and an end of its drain, by namespace and name. */
export async function listDrainedPods(
  node: LiveNode,
  drainBeganAt: Instant,
  signal: AbortSignal,
): Promise<DrainedPod[]> {
  const nodeName = node.read.value.name;
  const parse = (raw: RawObject): DrainedPod | undefined => {
    // A proxy that drops the selector must not turn this into a drain of the whole cluster.
    const needs = digText(raw, "spec", "nodeName") === nodeName ? needsOf(raw, node, drainBeganAt) : null;
    if (needs === null) return undefined;
    const { namespace, name, uid, labels } = raw.metadata;
    if (!namespace || !uid) throw new Error("it has no namespace or uid");
    return { namespace, name, uid, labels, needs };
  };
  const source = {
    path: collectionPath(PODS, null),
    fieldSelector: `spec.nodeName=${nodeName}`,
    maxItems: MAX_PODS,
    parse,
  };
  const { items, malformed } = await listAll(node.client, source, { signal });
  for (const [pod, problem] of malformed)
    throw new WriteFailure(`Pod ${pod} is malformed: ${problem}`, { retryable: true });
  return [...items.values()];
}

/** Null for a Pod that is left alone. */
function needsOf(pod: RawObject, node: LiveNode, drainBeganAt: Instant): DrainedPod["needs"] | null {
  const finished = ["Succeeded", "Failed"].includes(digText(pod, "status", "phase") ?? "");
  const wish = digText(pod, "metadata", "labels", DRAIN_LABEL)?.toLowerCase().replace("-", "");
  if (dig(pod, "metadata", "annotations", MIRROR_ANNOTATION) !== undefined || wish === "skip") return null;
  if (!finished && (isOfDaemonSet(pod) || cameDespiteCordon(pod, drainBeganAt))) return null;
  const graceEnds = digText(pod, "metadata", "deletionTimestamp");
  if (graceEnds !== null) return finished || cannotTerminate(node, Date.parse(graceEnds)) ? null : "terminate";
  if (finished) return "discard";
  return wish === "waitcompleted" ? "complete" : "evict";
}

function isOfDaemonSet(pod: RawObject): boolean {
  return digList(pod, "metadata", "ownerReferences").some(
    (owner) => dig(owner, "controller") === true && digText(owner, "kind") === "DaemonSet",
  );
}

/** Such a Pod would come back after each eviction, and the drain would never end. */
function cameDespiteCordon(pod: RawObject, drainBeganAt: Instant): boolean {
  const tolerates = digList(pod, "spec", "tolerations").some(
    (toleration) =>
      (digText(toleration, "key") || UNSCHEDULABLE_TAINT) === UNSCHEDULABLE_TAINT &&
      (digText(toleration, "effect") || "NoSchedule") === "NoSchedule",
  );
  return tolerates && Date.parse(digText(pod, "metadata", "creationTimestamp") ?? "") > drainBeganAt;
}

/** Only a kubelet confirms that a Pod has stopped. One that is silent never will, and one that is not Ready may not. */
function cannotTerminate({ read, now }: LiveNode, graceEndsAt: Instant): boolean {
  const ready = findCondition(read.value.facts.conditions, "Ready")?.status;
  return ready === "False" ? graceEndsAt < now() : ready !== "True";
}
