import { budgetLimit } from "../budget/index.ts";
import { parsePercent, triggerRange } from "../limits.ts";
import { append } from "../lists.ts";
import type { MirroredCheck } from "../model/facts.ts";
import type { BudgetSpec, PolicyVersion, TriggerIf } from "../model/policy.ts";
import { counted, listed } from "../words.ts";
import type { Coverage, MachineGroup, Remark, SurveyedCluster } from "./model.ts";

const code = "LIMIT_ROUNDS_TO_ZERO";

/** `triggerIf` is taken of all of a check's Machines in one cluster. */
export function limitRemarks(cluster: SurveyedCluster, coverages: readonly Coverage[]): Remark[] {
  const governed = new Map<PolicyVersion, MachineGroup[]>();
  const mirrored = new Map<MirroredCheck, MachineGroup[]>();
  for (const coverage of coverages) {
    for (const policy of coverage.governing) append(governed, policy, coverage.group);
    for (const check of coverage.mirrored) if (check.deliveredPolicy === null) append(mirrored, check, coverage.group);
  }
  return [
    ...[...governed].flatMap(([{ name, spec }, groups]) =>
      zeroLimit(cluster, groups, spec.remediation?.triggerIf, { title: `Policy ${name}`, policyNames: [name] }),
    ),
    ...[...mirrored].flatMap(([{ origin, remediation }, groups]) =>
      zeroLimit(cluster, groups, remediation?.triggerIf, {
        title: `A cluster's own check (${origin})`,
        policyNames: [],
      }),
    ),
  ];
}

export function budgetRemarks(name: string, spec: BudgetSpec, machineCount: number): Remark[] {
  if (spec.enabled === false || machineCount === 0 || !isPositivePercent(spec.limit)) return [];
  if (budgetLimit(spec, machineCount) > 0) return [];
  const text =
    `RemediationBudget ${name} allows ${spec.limit} of ${counted(machineCount, "Machine")}, which is 0, ` +
    "so none of them is ever repaired. Give it a minimum.";
  return [{ code, key: `budget ${name}`, severity: "WARNING", text, policyNames: [], clusters: [], machineCount }];
}

function zeroLimit(
  cluster: SurveyedCluster,
  groups: readonly MachineGroup[],
  triggerIf: TriggerIf | undefined,
  { title, policyNames }: { title: string; policyNames: string[] },
): Remark[] {
  const limit = triggerIf?.unhealthyLessThanOrEqualTo;
  const machineCount = groups.reduce((sum, { count }) => sum + count, 0);
  if (triggerIf?.unhealthyInRange || !isPositivePercent(limit)) return [];
  if (triggerRange(triggerIf, machineCount)?.max !== 0) return [];
  const pools = [...new Set(groups.flatMap(({ pool }) => pool ?? []))];
  const subject = pools.length === 1 ? `pool ${listed(pools)} is` : "these Machines are";
  const text =
    `${title} has a limit that rounds down to nothing: ${limit} of ${machineCount} is 0, so ${subject} never repaired. ` +
    "Give triggerIf a count, or a higher percentage.";
  const key = `check ${policyNames.join("")} ${limit} of ${machineCount}`;
  return [{ code, key, severity: "WARNING", text, policyNames, clusters: [cluster], machineCount }];
}

/** A limit written as 0 is meant. */
function isPositivePercent(limit: string | number | undefined): boolean {
  return typeof limit === "string" && (parsePercent(limit) ?? 0) > 0;
}
