import type { Labels } from "../model/basics.ts";
import type { MachineFacts, Topology } from "../model/facts.ts";
import type { ClassTarget, PolicySpec, PolicyVersion } from "../model/policy.ts";
import { matchesSelector } from "../selector.ts";
import { basesOf, descendsFrom, lockingPolicies } from "./lineage.ts";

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
  const selecting = policies.filter(({ spec }) => selectsMachine(spec, machine, topology));
  const locking = selecting.filter((policy) => lockingPolicies([policy]).length > 0);
  if (locking.length === 0) return foremost(selecting);
  // Cluster API, which enforces a native policy, would know nothing of another policy's locks.
  const direct = lockingPolicies(locking).filter(({ spec }) => spec.delivery !== "Native");
  const keepsLocks = ({ name, spec }: Policy): boolean =>
    spec.delivery !== "Native" || direct.every((each) => each.name === name || descendsFrom(spec, each.name));
  const able = selecting.filter(keepsLocks);
  const best = foremost(able.length > 0 ? able : selecting);
  if (best.length < 2) return best;
  // A tie stops every repair, so it would be a way round a locked rule.
  const [settler] = locking
    .filter(({ spec }) => spec.locks?.rules?.length)
    .toSorted((a, b) => compareRank(b.spec, a.spec) || (a.name < b.name ? -1 : 1));
  return settler ? [settler] : best;
}

/** The policies whose locks hold on the Machine: those that select it, and their bases. */
export function locksOn(
  policies: readonly PolicyVersion[],
  machine: Selectable,
  topology: Topology | null,
): PolicyVersion[] {
  return lockingPolicies(
    policies.filter(({ spec }) => (spec.locks ?? spec.resolvedFrom) && selectsMachine(spec, machine, topology)),
  );
}

/** The highest in rank, where a policy that extends one of them takes its place. */
function foremost<Policy extends PolicyVersion>(selecting: readonly Policy[]): Policy[] {
  const best = highest(selecting);
  if (selecting.every(({ spec }) => spec.resolvedFrom === undefined)) return best;
  const heirs = best.flatMap((policy) => {
    const beneath = selecting.filter((other) => other !== policy && descendsFrom(other.spec, policy.name));
    return beneath.length > 0 ? foremost(beneath) : policy;
  });
  return selecting.filter((policy) => heirs.includes(policy));
}

function highest<Policy extends PolicyVersion>(policies: readonly Policy[]): Policy[] {
  let best: Policy[] = [];
  for (const policy of policies) {
    const rank = best[0] === undefined ? 1 : compareRank(policy.spec, best[0].spec);
    if (rank > 0) best = [policy];
    else if (rank === 0) best.push(policy);
  }
  return best;
}

/** Where a policy's values come from, in words. */
export function originOf(policy: PolicyVersion): string {
  const named = (others: PolicyVersion[]): string =>
    others.map(({ name, version }) => `${name} (version ${version})`).join(" and ");
  const [bases, { lockedBy }] = [basesOf(policy.spec), policy];
  const extending = bases.length > 0 ? `, which extends ${named(bases)}` : "";
  return `${ownOriginOf(policy)}${extending}${lockedBy ? `, under the locks of ${named(lockedBy)}` : ""}`;
}

/** Without its bases. */
export function ownOriginOf({ name, version, spec }: PolicyVersion): string {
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
