import { type Ladders, laddersOf } from "../policy/ladders.ts";
import { type Step, templatesOf, traitsOf } from "../steps/index.ts";
import type { Coverage, MachineGroup, Remark, SurveyedCluster } from "./model.ts";

/** `text` follows the policy's name. */
type Flaw = Pick<Remark, "key" | "severity" | "text">;

/** Says where a policy would call for a step that cannot work, which else shows only once a Machine fails. */
export function stepRemarks(cluster: SurveyedCluster, { group, governing }: Coverage): Remark[] {
  const irreplaceable = whyIrreplaceable(group);
  if (irreplaceable === null) return [];
  return governing.flatMap((policy) => {
    const ladders = laddersOf(policy);
    const flaws = [...replaceFlaws(ladders, irreplaceable), ...(group.standIn ? templateFlaws(ladders) : [])];
    return flaws.map(
      ({ key, severity, text }): Remark => ({
        code: "STEP_CANNOT_WORK",
        key: `${policy.name} ${key}`,
        severity,
        text: `Policy ${policy.name} ${text}`,
        policyNames: [policy.name],
        clusters: [cluster],
        machineCount: group.count,
      }),
    );
  });
}

function replaces(step: Step): boolean {
  return traitsOf(step).replaces;
}

function replaceFlaws({ ofRules, ofRepeats, all }: Ladders, why: string): Flaw[] {
  if (!all.some(replaces)) return [];
  const stuck = ofRules.filter((steps) => steps.every(replaces)).length;
  if (stuck > 0) {
    const which = stuck === ofRules.length ? "its only step is" : "some of its rules have no step but";
    const text = `cannot repair some of its Machines: ${which} Replace, and ${why}. Give it steps that work there, such as Drain and a Template, or make its rules alertOnly.`;
    return [{ key: `stuck ${why}`, severity: "WARNING", text }];
  }
  if (ofRepeats.length > 0 && ofRepeats.every(replaces)) {
    const text = `cannot repair hosts that keep failing among some of its Machines: the only step of its repeats is Replace, and ${why}. Give repeats steps that work there, such as Drain, or none.`;
    return [{ key: `repeats ${why}`, severity: "WARNING", text }];
  }
  const text = `cannot take its last step, Replace, on some of its Machines: ${why}. One that the earlier steps do not cure waits for a person.`;
  return [{ key: `last ${why}`, severity: "INFO", text }];
}

/** For Nodes with no Machine, whose namespace would otherwise be the template's. */
function templateFlaws({ all }: Ladders): Flaw[] {
  const ref = templatesOf(all).find(({ namespace }) => !namespace);
  if (ref === undefined) return [];
  const text = `cannot use ${ref.kind} ${ref.name} on Nodes that no Machine manages: give its templateRef a namespace.`;
  return [{ key: "template", severity: "WARNING", text }];
}

/** Why Replace cannot work on a Machine, as a clause. Null if it can. */
function whyIrreplaceable({ standIn, repairer }: MachineGroup): string | null {
  if (standIn) return "no Machine manages their Nodes, so nothing can replace them";
  if (repairer === null) return null;
  if (repairer.kind !== "owner") return "they have no owner to replace them";
  return repairer.ownerKind === "MachinePool" ? "a MachinePool does not replace marked Machines" : null;
}
