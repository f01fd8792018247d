import { equal } from "../../equal.ts";
import type { Step } from "../../model/policy.ts";
import type { Remediation, StepRun } from "../../model/remediation.ts";
import { stepText } from "../../words.ts";
import type { ClusterState } from "../state.ts";
import type { Tracked } from "../tracked.ts";
import { isUnwritten, stepsFor } from "./ladder.ts";
import { evidenceAgainst } from "./opening.ts";
import { amend } from "./record.ts";

// A repair keeps the steps that it started with, but takes none that its Machine's policy has dropped since.

/** Why the latest step, if it can still be prevented, must be; else null. */
export function stepDropped(state: ClusterState, repair: Remediation, run: StepRun, machine: Tracked): string | null {
  const preventable = run.step.action === "Replace" || isUnwritten(repair);
  if (!preventable || isStillAllowed(state, repair, machine, run.step)) return null;
  return `Its policy has changed, and no longer calls for ${stepText(run.step)}.`;
}

export function dropLaterSteps(state: ClusterState, repair: Remediation, machine: Tracked): Remediation {
  const steps = repair.steps.filter(
    (step, index) => index < repair.runs.length || isStillAllowed(state, repair, machine, step),
  );
  return steps.length === repair.steps.length ? repair : amend(state, repair, { steps });
}

function isStillAllowed(state: ClusterState, repair: Remediation, machine: Tracked, step: Step): boolean {
  const plan = state.planOf(machine);
  const [policy] = plan.policies;
  if (policy?.name === repair.policy?.name && policy?.version === repair.policy?.version) return true;
  const steps = stepsFor(plan, [...evidenceAgainst(machine), ...repair.evidence]);
  return steps.some((each) => equal({ ...each, timeoutSeconds: 0 }, { ...step, timeoutSeconds: 0 }));
}
