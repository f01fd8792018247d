import { equal } from "../../core/equal.ts";
import type { LabelSelector } from "../../core/model/basics.ts";
import type { MachineFacts, MirroredCheck, Topology, TopologyPart } from "../../core/model/facts.ts";
import type { PolicyVersion } from "../../core/model/policy.ts";
import type { Verdict } from "../../core/model/verdict.ts";
import { compilePolicy } from "../../core/policy/compile.ts";
import { compareRank, governingPolicies, locksOn, originOf } from "../../core/policy/govern.ts";
import { lockingPolicies } from "../../core/policy/lineage.ts";
import { underLocks } from "../../core/policy/locks.ts";
import { compileChecks, type Rule } from "../../core/policy/rules.ts";
import { type EffectiveValue, mirroredValues, policyValues } from "../../core/provenance.ts";
import { impliesSelector } from "../../core/selector-implies.ts";
import { matchesSelector } from "../../core/selector.ts";
import { partSelector } from "../../providers/cluster-api/topology.ts";
import { type ClusterChecks, listClusterChecks } from "../../store/cluster-checks.ts";
import type { Db } from "../../store/database.ts";
import { findVersions } from "../../store/policies.ts";
import { loadFleetRules } from "../../store/rules.ts";
import { type ReadContext, requireRole } from "../caller.ts";
import { type ActivePolicy, policyFinder } from "./in-force.ts";

export interface GovernedCluster extends ClusterChecks {
  policies: ActivePolicy[];
}

/** A check holds no cluster selector, so it may be shown to whoever may see the cluster. */
export interface EffectiveCheck {
  name: string;
  kind: string;
  version: number | null;
  origin: string;
  native: boolean;
  selector: LabelSelector;
  rules: Rule[];
  values: EffectiveValue[];
}

export async function readGovernedClusters(context: ReadContext, ids: readonly number[]): Promise<GovernedCluster[]> {
  const clusters = await listClusterChecks(context.database, [requireRole(context.caller, "VIEWER")], ids);
  const find = policyFinder(await loadFleetRules(context.database));
  return clusters.map((cluster) => ({ ...cluster, policies: find(cluster) }));
}

export function clusterChecks(cluster: GovernedCluster): EffectiveCheck[] {
  const policies = cluster.policies.map(({ policy }) => policy).toSorted((a, b) => compareRank(b.spec, a.spec));
  const locking = policies.filter((policy) => lockingPolicies([policy]).length > 0);
  // Locks that hold on only some of a policy's Machines are shown on those Machines.
  const locksOf = ({ spec }: PolicyVersion): PolicyVersion[] =>
    lockingPolicies(
      locking.filter(
        (other) => !other.spec.clusterClass && impliesSelector(spec.selector ?? {}, other.spec.selector ?? {}),
      ),
    );
  return effectiveChecks(cluster, policies, locksOf, cluster.mirroredChecks);
}

export function machineChecks(cluster: GovernedCluster, machine: MachineFacts): EffectiveCheck[] {
  const policies = cluster.policies.map(({ policy }) => policy);
  const mirrored = cluster.mirroredChecks.filter(
    ({ selector }) => !machine.standIn && matchesSelector(selector, machine.labels),
  );
  const locks = locksOn(policies, machine, cluster.topology);
  return effectiveChecks(cluster, governingPolicies(policies, machine, cluster.topology), () => locks, mirrored);
}

/** The policy versions that gave a gone Machine its verdict. Mirrored checks have no versions to look up. */
export async function pastChecks(db: Db, cluster: GovernedCluster, { checks }: Verdict): Promise<EffectiveCheck[]> {
  const keys = checks.flatMap(({ source }) => (source.kind === "policy" ? source : []));
  const lockKeys = keys.flatMap(({ lockedBy = [] }) => lockedBy);
  const locks = lockKeys.length > 0 ? lockingPolicies(await findVersions(db, lockKeys)) : [];
  return effectiveChecks(cluster, await findVersions(db, keys), () => locks, []);
}

function effectiveChecks(
  cluster: ClusterChecks,
  policies: PolicyVersion[],
  locksOf: (policy: PolicyVersion) => PolicyVersion[],
  mirrored: MirroredCheck[],
): EffectiveCheck[] {
  return [
    ...policies.map((policy) => ({
      name: policy.name,
      kind: "HealthPolicy",
      version: policy.version,
      origin: originOf(underLocks(policy, locksOf(policy))),
      native: policy.spec.delivery === "Native",
      selector: policy.spec.selector ?? {},
      rules: compilePolicy(underLocks(policy, locksOf(policy))).ruleSet.rules,
      values: policyValues(policy, cluster.defaultMaxInFlight, locksOf(policy)),
    })),
    ...mirrored.map((check) => ({
      name: check.name,
      kind: check.kind,
      version: null,
      origin: check.paused ? `${check.origin} (${check.guarded ? "on standby, under guard" : "paused"})` : check.origin,
      native: check.guarded !== true,
      selector: check.selector,
      rules: compileChecks(check.checks).rules,
      values: mirroredValues(check, partOf(check, cluster.topology)),
    })),
  ];
}

function partOf(check: MirroredCheck, topology: Topology | null): { className: string; part: TopologyPart } | null {
  const part = topology?.parts.find(
    ({ name, effective }) => effective && equal(check.selector.matchLabels, partSelector(name).matchLabels),
  );
  return topology && part ? { className: topology.className, part } : null;
}
