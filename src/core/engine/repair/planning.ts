import { equal } from "../../equal.ts";
import { subjectOf } from "../../faults/follow.ts";
import { condemning } from "../../judge/judge.ts";
import type { Plan } from "../../judge/plan.ts";
import type { RepairSeries } from "../../model/memory.ts";
import type { Remediation } from "../../model/remediation.ts";
import type { Finding } from "../../model/verdict.ts";
import { lockedRules } from "../../policy/locks.ts";
import { type Step, templatesOf, traitsOf } from "../../steps/index.ts";
import type { ClusterReader } from "../state.ts";
import { ownVerdicts, remember, type Tracked } from "../tracked.ts";
import { offenderOf } from "./repeats.ts";
import { stepsFor, wasRequested } from "./step-runs.ts";

// Which of its policy's steps a new repair takes: none that cannot help, and none that has just failed to.

export function evidenceAgainst(machine: Tracked): Finding[] {
  const evidence: Finding[] = [];
  for (const check of ownVerdicts(machine)) evidence.push(...condemning(check));
  return evidence;
}

/** A repeat offender's steps outrank all but those of a locked rule. */
export function policySteps(state: ClusterReader, machine: Tracked, evidence: Finding[]): Step[] {
  const plan = state.planOf(machine);
  return lockedSteps(plan, evidence) ?? offenderOf(state, machine)?.repeats.steps ?? stepsFor(plan, evidence);
}

/** Those of the first locked rule that has fired and names its own. */
export function lockedSteps({ locks }: Plan, evidence: Finding[]): Step[] | undefined {
  return locks
    .flatMap(({ spec }) => lockedRules(spec))
    .find(
      ({ label, spec }) =>
        spec.steps !== undefined &&
        !spec.alertOnly &&
        evidence.some(({ rule, timeoutSeconds }) => rule === label && timeoutSeconds === spec.timeoutSeconds),
    )?.spec.steps;
}

export function plannedSteps(state: ClusterReader, machine: Tracked): Step[] {
  const steps = usefulSteps(policySteps(state, machine, evidenceAgainst(machine)), machine);
  const series = liveSeries(state, machine);
  if (series === null) return steps;
  const untried = steps.filter((step) => !wasTried(step, series));
  return untried.some((step) => traitsOf(step).templateRef !== null || canReplace(step, machine)) ? untried : steps;
}

/** A deleted Node cannot be cordoned or rebooted, so its Machine is replaced at once where the steps allow that. */
export function usefulSteps(steps: Step[], machine: Tracked): Step[] {
  if (machine.observation.node.kind !== "deleted") return steps;
  return steps.slice(
    Math.max(
      0,
      steps.findIndex((step) => canReplace(step, machine)),
    ),
  );
}

export function relapseOf(state: ClusterReader, machine: Tracked): { after: RepairSeries; repeats: boolean } | null {
  const after = liveSeries(state, machine);
  return after && { after, repeats: plannedSteps(state, machine).some((step) => wasTried(step, after)) };
}

/** For a repair that closes with its Machine still there, so that the next one knows what was tried. */
export function noteEndedRepair(state: ClusterReader, machine: Tracked, repair: Remediation): void {
  const requested = templatesOf(repair.runs.filter(wasRequested).map(({ step }) => step));
  if (repair.evidence.length === 0 || (requested.length === 0 && repair.state !== "RECOVERED")) return;
  const { tried = [], requests = 0, flaps = 0 } = repair.memory?.relapseAfter ?? {};
  remember(machine, "earlierRepairs", {
    endedAt: state.now,
    subjects: repair.evidence.map(subjectOf),
    tried: [...tried.filter((ref) => !requested.some((each) => equal(each, ref))), ...requested],
    requests: requested.length > 0 ? requests + 1 : requests,
    flaps: requested.length > 0 ? 0 : flaps + 1,
  });
}

/** A different fault, or the same one after long enough, says nothing against the last repair. */
function liveSeries(state: ClusterReader, machine: Tracked): RepairSeries | null {
  const { earlierRepairs, condemnedAt } = machine.memory;
  if (earlierRepairs === undefined || condemnedAt === undefined) return null;
  const { enabled, resetAfterSeconds } = state.planOf(machine).settings.brakes.chain;
  if (!enabled || condemnedAt - earlierRepairs.endedAt >= resetAfterSeconds * 1000) return null;
  return evidenceAgainst(machine).some((each) => earlierRepairs.subjects.includes(subjectOf(each)))
    ? earlierRepairs
    : null;
}

function wasTried(step: Step, { tried }: RepairSeries): boolean {
  return tried.some((ref) => equal(ref, traitsOf(step).templateRef));
}

function canReplace(step: Step, { observation }: Tracked): boolean {
  return traitsOf(step).replaces && observation.machine.repairer.kind === "owner";
}
