import type { HealthBlock, TopologyPart } from "../model/facts.ts";
import type { ClassTarget, PolicyVersion } from "../model/policy.ts";
import { compilePolicy } from "../policy/compile.ts";
import { compileChecks, type Rule } from "../policy/rules.ts";
import { listed } from "../words.ts";
import type { Remark, SurveyedCluster } from "./model.ts";

const code = "OVERRIDE_DROPS_CHECKS";

/** `policies` are those that select the cluster. */
export function overrideRemarks(cluster: SurveyedCluster, policies: readonly PolicyVersion[]): Remark[] {
  return (cluster.topology?.parts ?? []).flatMap((part) => {
    const defaults = policies.filter(({ spec }) => spec.clusterClass && targetsPart(spec.clusterClass, part));
    if (part.relation === "overrides") return clusterOverride(cluster, part, defaults);
    if (part.relation === "disables") return [];
    return defaults
      .filter(({ spec }) => spec.delivery === "Native")
      .flatMap((policy) => nativeDefault(cluster, part, policy));
  });
}

export function targetsPart(target: ClassTarget, part: Pick<TopologyPart, "machineDeploymentClass">): boolean {
  return (target.machineDeploymentClass ?? null) === part.machineDeploymentClass;
}

function clusterOverride(cluster: SurveyedCluster, part: TopologyPart, defaults: PolicyVersion[]): Remark[] {
  const kept = rulesOf(part.override);
  const offered = [...rulesOf(part.classBlock), ...defaults.flatMap((policy) => compilePolicy(policy).ruleSet.rules)];
  const dropped = missingFrom(kept, offered);
  if (dropped.length === 0) return [];
  const policyNames = defaults.map(({ name }) => name);
  const text =
    `An override for ${describe(cluster, part)} replaces the class's whole block, and so drops ` +
    `${kept.length === 0 ? "every check: " : ""}${listed(dropped, 6)}. Repeat them in the override, or remove it.`;
  const key = [describe(cluster, part), ...policyNames, kept.length === 0, ...dropped].join(" ");
  return [{ code, key, severity: kept.length === 0 ? "WARNING" : "INFO", text, policyNames, ...where(cluster, part) }];
}

/** Native delivery writes a class default as an override, so it too replaces the class's block. */
function nativeDefault(cluster: SurveyedCluster, part: TopologyPart, policy: PolicyVersion): Remark[] {
  const dropped = missingFrom(compilePolicy(policy).ruleSet.rules, rulesOf(part.classBlock));
  if (dropped.length === 0) return [];
  const text = `Policy ${policy.name} replaces the block of ${describe(cluster, part)}, and so drops ${listed(dropped, 6)}.`;
  const key = ["native", policy.name, ...dropped].join(" ");
  return [{ code, key, severity: "WARNING", text, policyNames: [policy.name], ...where(cluster, part) }];
}

function rulesOf(block: HealthBlock | null): Rule[] {
  return compileChecks(block?.checks).rules;
}

/** Another timeout is the point of an override, so it does not count as a drop. */
function missingFrom(kept: readonly Rule[], offered: readonly Rule[]): string[] {
  const missing = offered.filter((rule) => !kept.some((other) => covers(other, rule)));
  return [...new Set(missing.map(({ label }) => label))];
}

function covers(kept: Rule, offered: Rule): boolean {
  if (kept.kind !== offered.kind || kept.subject !== offered.subject) return false;
  const [keptStatus, offeredStatus] = [kept.condition?.status, offered.condition?.status];
  return keptStatus === undefined || offeredStatus === undefined || keptStatus === offeredStatus;
}

function describe({ topology }: SurveyedCluster, { machineDeploymentClass }: TopologyPart): string {
  const part =
    machineDeploymentClass === null ? "the control plane" : `MachineDeployment class ${machineDeploymentClass}`;
  return `${part} of ClusterClass ${topology?.className}`;
}

function where(cluster: SurveyedCluster, part: TopologyPart): Pick<Remark, "clusters" | "machineCount"> {
  const groups = cluster.groups.filter(
    ({ topologyPart }) =>
      topologyPart && (topologyPart.kind === "controlPlane" ? null : topologyPart.name) === part.name,
  );
  return { clusters: [cluster], machineCount: groups.reduce((sum, { count }) => sum + count, 0) };
}
