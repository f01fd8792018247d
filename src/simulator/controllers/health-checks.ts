import { triggerAllowance } from "../../core/limits.ts";
import type { LabelSelector } from "../../core/model/basics.ts";
import type { HealthBlock } from "../../core/model/facts.ts";
import { matchesSelector } from "../../core/selector.ts";
import { valueAt } from "../../manifests/tree.ts";
import { conditionOf, type KubeCondition, type KubeObject } from "../api/objects.ts";
import type { Store } from "../api/store.ts";
import type { SimulatedCluster } from "../cluster.ts";
import { condition, PAUSED_ANNOTATION, REMEDIATE_ANNOTATION } from "../manifests.ts";
import { withCondition } from "../nodes.ts";

type Verdict = { kind: "healthy" } | { kind: "undecided" } | { kind: "unhealthy"; reason: string; olderReason: string };

const VERDICT = "HealthCheckSucceeded";
const OWNER = "OwnerRemediated";

/** Cluster API's MachineHealthCheck controller, for the annotation, deleted Nodes, Node conditions and `triggerIf`. */
export function reconcileHealthChecks(management: Store, cluster: SimulatedCluster): void {
  const { name, namespace } = cluster.identity;
  for (const { metadata, spec } of management.of("MachineHealthCheck").all()) {
    if (metadata.namespace !== namespace || spec?.clusterName !== name) continue;
    if (metadata.annotations?.[PAUSED_ANNOTATION] !== undefined) continue;
    const { checks, remediation, selector } = spec as HealthBlock & { selector?: LabelSelector };
    const targets = cluster
      .machineObjects()
      .filter((machine) => matchesSelector(selector, machine.metadata.labels ?? {}))
      .map((machine) => ({ machine, verdict: judge(cluster, machine, checks) }));
    const healthy = targets.filter(({ verdict }) => verdict.kind === "healthy").length;
    const { allowed } = triggerAllowance(remediation?.triggerIf, targets.length, healthy);
    for (const { machine, verdict } of targets) {
      const handOver = allowed && !machine.metadata.deletionTimestamp;
      const marked = mark(machine, verdict, handOver, management.now());
      if (marked !== machine) management.of("Machine").put(marked);
    }
  }
}

function judge(cluster: SimulatedCluster, machine: KubeObject, checks: HealthBlock["checks"]): Verdict {
  const { name, annotations, deletionTimestamp } = machine.metadata;
  if (annotations?.[REMEDIATE_ANNOTATION] !== undefined) {
    return { kind: "unhealthy", reason: "HasRemediateAnnotation", olderReason: "HasRemediateMachineAnnotation" };
  }
  if (!machine.status?.nodeRef) return { kind: "undecided" };
  const { store } = cluster.server;
  const node = store.of("Node").get(undefined, name);
  if (!node) return { kind: "unhealthy", reason: "NodeDeleted", olderReason: "NodeNotFound" };
  const deadlines = (checks?.unhealthyNodeConditions ?? []).flatMap(({ type, status, timeoutSeconds }) => {
    const found = conditionOf(node, type);
    return found && found.status === status ? Date.parse(String(found.lastTransitionTime)) + timeoutSeconds * 1000 : [];
  });
  if (deadlines.some((deadline) => deadline < store.now())) {
    return { kind: "unhealthy", reason: "UnhealthyNode", olderReason: "UnhealthyNode" };
  }
  return { kind: deadlines.length > 0 || deletionTimestamp ? "undecided" : "healthy" };
}

/** An undecided Machine keeps whatever conditions it has, even those made of an annotation that is gone. */
function mark(machine: KubeObject, verdict: Verdict, handOver: boolean, now: number): KubeObject {
  if (verdict.kind === "undecided") return machine;
  const old = conditionOf(machine, VERDICT);
  if (verdict.kind === "healthy") {
    return old?.status === "True" ? machine : withBoth(machine, condition(VERDICT, "True", now));
  }
  const judged =
    old?.status === "False" && old.reason === verdict.reason
      ? machine
      : withBoth(machine, condition(VERDICT, "False", now, verdict.reason), verdict.olderReason);
  if (!handOver || conditionOf(machine, OWNER)?.status === "False") return judged;
  return withBoth(judged, condition(OWNER, "False", now, "WaitingForRemediation", "Waiting for remediation"));
}

/** Also sets it among the deprecated v1beta1 conditions. */
function withBoth(machine: KubeObject, next: KubeCondition, olderReason = next.reason): KubeObject {
  const older = (valueAt(machine, ["status", "deprecated", "v1beta1", "conditions"]) ?? []) as KubeCondition[];
  const conditions = [...older.filter(({ type }) => type !== next.type), { ...next, reason: olderReason }];
  return withCondition({ ...machine, status: { ...machine.status, deprecated: { v1beta1: { conditions } } } }, next);
}
