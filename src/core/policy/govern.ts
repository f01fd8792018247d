import type { Labels } from "../model/basics.ts";
import type { MachineFacts, Topology } from "../model/facts.ts";
import type { ClassTarget, PolicySpec, PolicyVersion } from "../model/policy.ts";
import { matchesSelector } from "../selector.ts";

type Selectable = Pick<MachineFacts, "labels" | "topologyPart">;

export function selectsCluster(spec: PolicySpec, labels: Labels, topology: Topology | null): boolean {
  if (!matchesSelector(spec.clusterSelector, labels)) return false;
  const target = spec.clusterClass;
  if (target === undefined) return true;
  return (
    topology?.className === target.name && (target.namespace ?? topology.classNamespace) === topology.classNamespace
  );
}

/** For a policy that selects the Machine's cluster. */
export function selectsMachine(spec: PolicySpec, machine: Selectable, topology: Topology | null): boolean {
  if (!matchesSelector(spec.selector, machine.labels)) return false;
  return spec.clusterClass === undefined || inheritsFrom(spec.clusterClass, machine, topology);
}

/** Positive where `a` outranks `b`, and 0 for a tie. A class default ranks below every other policy. */
export function compareRank(a: PolicySpec, b: PolicySpec): number {
  const kind = Number(a.clusterClass === undefined) - Number(b.clusterClass === undefined);
  return kind || (a.priority ?? 0) - (b.priority ?? 0);
}

/** Of the policies that select the cluster, the one that governs the Machine. More than one is a conflict. */
export function governingPolicies<Policy extends PolicyVersion>(
  policies: readonly Policy[],
  machine: Selectable,
  topology: Topology | null,
): Policy[] {
  let best: Policy[] = [];
  for (const policy of policies) {
    if (!selectsMachine(policy.spec, machine, topology)) continue;
    const rank = best[0] === undefined ? 1 : compareRank(policy.spec, best[0].spec);
    if (rank > 0) best = [policy];
    else if (rank === 0) best.push(policy);
  }
  return best;
}

/** Where a policy's values come from, in words. */
export function originOf({ name, version, spec }: PolicyVersion): string {
  const policy = `HealthPolicy ${name}, version ${version}`;
  const target = spec.clusterClass;
  if (target === undefined) return policy;
  const part = target.controlPlane
    ? "the control plane"
    : `the MachineDeployment class ${target.machineDeploymentClass}`;
  return `${policy}, the default for ${part} of ClusterClass ${target.name}`;
}

function inheritsFrom(target: ClassTarget, { topologyPart }: Selectable, topology: Topology | null): boolean {
  if (topologyPart === null) return false;
  const name = topologyPart.kind === "controlPlane" ? null : topologyPart.name;
  const part = topology?.parts.find((each) => each.name === name);
  if (part?.relation !== "inherits") return false;
  return name === null ? target.controlPlane === true : target.machineDeploymentClass === part.machineDeploymentClass;
}
