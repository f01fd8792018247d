import { equal } from "../../equal.ts";
import type { Remediation, StepRun } from "../../model/remediation.ts";
import { type Step, stepText, traitsOf } from "../../steps/index.ts";
import type { ClusterReader, RepairContext } from "../state.ts";
import { mayShow } from "../stray-marks.ts";
import type { Tracked } from "../tracked.ts";
import { isUnwritten, wasRequested } from "./step-runs.ts";
import { evidenceAgainst, lockedSteps, policySteps, usefulSteps } from "./planning.ts";
import { amend, endStep } from "./record.ts";

// A repair keeps the steps that it started with, but takes none that its Machine's policy has dropped since.

/** Why the latest step, if it can still be prevented, must be; else null. */
export function stepDropped(state: ClusterReader, repair: Remediation, run: StepRun, machine: Tracked): string | null {
  if (yieldsToLock(state, repair, run, machine)) return "A locked rule has fired since, and has steps of its own.";
  const preventable = traitsOf(run.step).replaces || isUnwritten(repair);
  if (!preventable || isStillAllowed(state, repair, machine, run.step)) return null;
  return `Its policy has changed, and no longer calls for ${stepText(run.step)}.`;
}

/** Or a rule that fires sooner and only cordons would keep a locked rule's steps from ever being taken. */
function yieldsToLock(state: ClusterReader, repair: Remediation, run: StepRun, machine: Tracked): boolean {
  const plan = state.planOf(machine);
  if (plan.locks.length === 0 || repair.evidence.length === 0 || traitsOf(run.step).replaces) return false;
  const locked = lockedSteps(plan, evidenceAgainst(machine));
  return locked !== undefined && lockedSteps(plan, repair.evidence) === undefined && !equal(locked, repair.steps);
}

export function dropLaterSteps(state: RepairContext, repair: Remediation, machine: Tracked): Remediation {
  const steps = repair.steps.filter(
    (step, index) => index < repair.runs.length || isStillAllowed(state, repair, machine, step),
  );
  return steps.length === repair.steps.length ? repair : amend(state, repair, { steps });
}

/** Goes on to Replace once the Node is deleted, unless a remediator may have deleted it as part of its work. */
export function skipUselessSteps(state: RepairContext, repair: Remediation, machine: Tracked): Remediation {
  const inDoubt = state.repairs.unanswered.get(machine.uid);
  if (repair.runs.some(wasRequested) || (inDoubt && traitsOf(inDoubt).templateRef)) return repair;
  const remaining = repair.steps.slice(repair.runs.length - 1);
  const useful = usefulSteps(remaining, machine);
  if (useful.length === remaining.length || repair.runs.at(-1)?.end?.cause === "skipped") return repair;
  const shortened = amend(state, repair, { steps: [...repair.steps.slice(0, repair.runs.length), ...useful] });
  return endStep(state, shortened, "skipped", "The Node has been deleted, so only a replacement can help.");
}

/** Notes each cordon or taint of ours that someone has lifted. One that is put back afterwards is theirs. */
export function noteLiftedMarks(
  state: RepairContext,
  repair: Remediation,
  { observation: { node } }: Tracked,
): Remediation {
  if (node.kind === "unconfirmed" || repair.memory?.ending !== undefined) return repair;
  const runs = repair.runs.map((run): StepRun => {
    if (run.writtenAt === null || run.mark === "lifted") return run;
    if (mayShow(run.step, node)) return { ...run, mark: "seen" };
    return run.mark === "seen" ? { ...run, mark: "lifted" } : run;
  });
  return equal(runs, repair.runs) ? repair : amend(state, repair, { runs });
}

function isStillAllowed(state: ClusterReader, repair: Remediation, machine: Tracked, step: Step): boolean {
  const plan = state.planOf(machine);
  const [policy] = plan.policies;
  // A guarded check has no versions to tell an edit by.
  const versioned = policy !== undefined || plan.standby.length === 0;
  if (versioned && policy?.name === repair.policy?.name && policy?.version === repair.policy?.version) return true;
  const steps = policySteps(state, machine, [...evidenceAgainst(machine), ...repair.evidence]);
  return steps.some((each) => equal({ ...each, timeoutSeconds: 0 }, { ...step, timeoutSeconds: 0 }));
}
