import { compilePolicy } from "../policy/compile.ts";
import { type Step, traitsOf } from "../steps/index.ts";
import type { Coverage, MachineGroup, Remark, SurveyedCluster } from "./model.ts";

/** Says where a policy would call for a replacement that nothing can make, which else shows only once a Machine fails. */
export function stepRemarks(cluster: SurveyedCluster, { group, governing }: Coverage): Remark[] {
  const irreplaceable = whyIrreplaceable(group);
  if (irreplaceable === null) return [];
  const replaces = (step: Step): boolean => traitsOf(step).replaces;
  return governing.flatMap((policy): Remark | [] => {
    const { ruleSet, settings } = compilePolicy(policy);
    const ladders = ruleSet.rules.filter(({ alertOnly }) => !alertOnly).map(({ steps }) => steps ?? settings.steps);
    if (!ladders.some((steps) => steps.some(replaces))) return [];
    const stuck = ladders.filter((steps) => steps.every(replaces)).length;
    const which = stuck === ladders.length ? "its only step is" : "some of its rules have no step but";
    const text =
      stuck > 0
        ? `Policy ${policy.name} cannot repair some of its Machines: ${which} Replace, and ${irreplaceable}. Give it steps that work there, such as Drain and a Template, or make its rules alertOnly.`
        : `Policy ${policy.name} cannot take its last step, Replace, on some of its Machines: ${irreplaceable}. One that the earlier steps do not cure waits for a person.`;
    return {
      code: "STEP_CANNOT_WORK",
      key: `${policy.name} ${stuck > 0} ${irreplaceable}`,
      severity: stuck > 0 ? "WARNING" : "INFO",
      text,
      policyNames: [policy.name],
      clusters: [cluster],
      machineCount: group.count,
    };
  });
}

/** Why Replace cannot work on a Machine, as a clause. Null if it can. */
function whyIrreplaceable({ standIn, repairer }: MachineGroup): string | null {
  if (standIn) return "no Machine manages their Nodes, so nothing can replace them";
  if (repairer.kind !== "owner") return "they have no owner to replace them";
  return repairer.ownerKind === "MachinePool" ? "a MachinePool does not replace marked Machines" : null;
}
