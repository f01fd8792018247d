import type { Plan } from "../../judge/plan.ts";
import type { Instant } from "../../model/basics.ts";
import type { Remediation, StepRun } from "../../model/remediation.ts";
import type { Finding } from "../../model/verdict.ts";
import { type Step, traitsOf } from "../../steps/index.ts";

/** The steps of the first fired rule that names its own, else the policy's. */
export function stepsFor(plan: Plan, evidence: Finding[]): Step[] {
  const rules = plan.policies[0]?.ruleSet.rules ?? plan.standby.flatMap(({ ruleSet }) => ruleSet.rules);
  const fired = rules.find(
    (rule) =>
      rule.steps !== null &&
      !rule.alertOnly &&
      evidence.some(
        (each) => each.kind === rule.kind && each.rule === rule.label && each.timeoutSeconds === rule.timeoutSeconds,
      ),
  );
  return fired?.steps ?? plan.settings.steps;
}

/** When a step has had its time. */
export function stepEndsAt(run: StepRun): Instant {
  return run.end?.at ?? timesOutAt(run);
}

function timesOutAt({ step, startedAt, writtenAt, progress }: StepRun): Instant {
  return (progress ? progress.at - progress.workedMs : (writtenAt ?? startedAt)) + timeoutMsOf(step);
}

export function timeoutMsOf(step: Step): number {
  return (step.timeoutSeconds ?? traitsOf(step).defaultTimeoutSeconds) * 1000;
}

/** Whether the step is written in rounds, and has more to come. */
export function isInRounds({ step, end }: StepRun): boolean {
  return traitsOf(step).inRounds && end === undefined;
}

export function nextStep({ steps, runs }: Remediation): Step | undefined {
  return steps[runs.length];
}

/** Whether the latest step still has to be written. */
export function isUnwritten({ runs, memory }: Remediation): boolean {
  const run = runs.at(-1);
  return run?.end === undefined && (run?.writtenAt === null || memory?.lifted === true);
}

/** Whether a remediator has been given a request in this step. */
export function wasRequested({ step, writtenAt, remade }: StepRun): boolean {
  return traitsOf(step).templateRef !== null && (writtenAt !== null || remade === true);
}

/** Each step gets its own time, so that a long list of steps is not given up before its last step has been tried. */
export function givesUpAt(repair: Remediation, run: StepRun, giveUpAfterSeconds: number): Instant {
  const giveUpAfterMs = giveUpAfterSeconds * 1000;
  const { ownerActedAt } = repair.memory ?? {};
  // A remediator that gives up has the Machine replaced, which needs time of its own.
  if (ownerActedAt !== undefined && !traitsOf(run.step).replaces) return ownerActedAt + giveUpAfterMs;
  if (ownerActedAt !== undefined || run.writtenAt === null) return run.startedAt + giveUpAfterMs;
  // The timeout of a step in rounds limits its work, and not the time in which the Machine may recover.
  if (nextStep(repair) !== undefined || traitsOf(run.step).inRounds) return stepEndsAt(run) + giveUpAfterMs;
  return run.step.timeoutSeconds ? timesOutAt(run) : run.startedAt + giveUpAfterMs;
}

/**
 * A Machine that was healthy when a person asked for its repair has nothing to recover from. Its health ends the
 * repair only once a step that could have mended it has had its time, or has taken it down.
 */
export function recoveryCountsFrom(repair: Remediation, run: StepRun): Instant | null {
  if (repair.evidence.length > 0) return run.startedAt;
  const { replaces, templateRef } = traitsOf(run.step);
  if (replaces || run.writtenAt === null) return null;
  if (run.end?.cause === "failed" || isInRounds(run)) return null;
  if (templateRef !== null) return repair.memory?.wentDown ? run.writtenAt : stepEndsAt(run);
  return nextStep(repair) === undefined && run.step.timeoutSeconds ? stepEndsAt(run) : null;
}
