import { equal } from "../../core/equal.ts";
import type { ClusterFacts, MirroredCheck } from "../../core/model/facts.ts";
import type { CapiCluster } from "./cluster.ts";
import type { CapiClass } from "./cluster-class.ts";
import type { CapiHealthCheck } from "./health-check.ts";
import { type ResolvedPart, resolveTopology } from "./topology.ts";

export function clusterFacts(
  cluster: CapiCluster,
  healthChecks: readonly CapiHealthCheck[],
  clusterClass: CapiClass | undefined,
): ClusterFacts {
  const resolved = cluster.topology && resolveTopology(cluster.topology, clusterClass);
  const parts = resolved?.parts ?? [];
  const made = healthChecks.flatMap(({ check }) => check ?? []);
  const unmade = parts.filter((part) => !made.some((check) => isMadeFor(check, part)));
  return {
    paused: cluster.paused,
    infrastructureReadyAt: cluster.infrastructureReadyAt,
    controlPlaneInitializedAt: cluster.controlPlaneInitializedAt,
    deletedNodeOutranksGates: cluster.version === "v1beta1",
    defaultMaxInFlight: "20%",
    topology: resolved?.topology ?? null,
    mirroredChecks: [
      ...made.map((check) => withProvenance(check, parts)),
      ...unmade.flatMap((part) => classDefault(part, cluster) ?? []),
    ],
  };
}

function isMadeFor({ selector }: MirroredCheck, part: ResolvedPart): boolean {
  return !selector.matchExpressions?.length && equal(selector.matchLabels, part.selector.matchLabels);
}

function withProvenance(check: MirroredCheck, parts: ResolvedPart[]): MirroredCheck {
  const source = parts.find((part) => part.part.effective && isMadeFor(check, part));
  if (!source) return check;
  // The topology controller puts this limit on the MachineDeployment, and not on the check that it makes.
  const maxInFlight = source.part.effective?.remediation?.maxInFlight;
  return {
    ...check,
    ...(maxInFlight !== undefined && { remediation: { ...check.remediation, maxInFlight } }),
    origin: `${check.origin}, made from ${source.origin}`,
    deliveredPolicy: check.deliveredPolicy ?? source.deliveredPolicy,
    warnings: [...new Set([...check.warnings, ...source.warnings])],
  };
}

/** The check that the topology controller will make, for as long as it has not. */
function classDefault(resolved: ResolvedPart, cluster: CapiCluster): MirroredCheck | null {
  const { part, selector, origin, deliveredPolicy, warnings } = resolved;
  if (!part.effective) return null;
  return {
    kind: "ClusterClass",
    name: `${cluster.topology?.classRef.name}/${part.name ?? "controlPlane"}`,
    origin,
    selector,
    paused: false,
    sharedTimeoutSeconds: null,
    deliveredPolicy,
    warnings,
    ...part.effective,
  };
}
