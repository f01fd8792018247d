import type { Braking } from "../../brakes/brake.ts";
import { applyBrakes } from "../../brakes/index.ts";
import type { Instant } from "../../model/basics.ts";
import type { Remediation, StepRun } from "../../model/remediation.ts";
import { lagSecondsOf } from "../../rules/index.ts";
import { type Step, stepText, traitsOf } from "../../steps/index.ts";
import { wouldProbe } from "../outages.ts";
import { situationOf } from "../situation.ts";
import type { ClusterReader, RepairContext } from "../state.ts";
import { isHandedOverByOthers, type Tracked } from "../tracked.ts";
import { isInRounds, isUnwritten, nextStep, stepEndsAt, wasRequested } from "./step-runs.ts";
import { evidenceAgainst } from "./planning.ts";
import { awaitOwner } from "./owner.ts";
import { amend, announce, newWrite, withdraw } from "./record.ts";

/** The step that a started repair would write now if nothing held it. */
export function dueStep(state: ClusterReader, repair: Remediation, machine: Tracked): Step | null {
  const run = repair.runs.at(-1);
  if (run === undefined || repair.memory?.ending !== undefined || repair.memory?.ownerActedAt !== undefined)
    return null;
  if (isHandedOverByOthers(machine) || machine.observation.machine.deletingSince !== null) return null;
  // Only a Machine that is unhealthy at this moment is written to, unless it was healthy when a person asked.
  const needsEvidence = repair.evidence.length > 0 || run.end?.cause === "recovered";
  if (needsEvidence && evidenceAgainst(machine).length === 0) return null;
  if (repair.memory?.recoveringSinceAt !== undefined) return null;
  if (isInRounds(run)) return run.mark === "lifted" ? null : run.step;
  if (isUnwritten(repair)) return run.step;
  return state.now >= nextStepAt(run, machine) ? (nextStep(repair) ?? null) : null;
}

/**
 * A remediator may have cured a fault whose end we learn of late, so that news is waited for. A timeout that the policy
 * states is taken to allow for it.
 */
function nextStepAt(run: StepRun, machine: Tracked): Instant {
  const ranItsCourse = run.end === undefined ? run.step.timeoutSeconds === undefined : run.end.cause === "finished";
  const lags = ranItsCourse && wasRequested(run) ? evidenceAgainst(machine).map(({ kind }) => lagSecondsOf(kind)) : [];
  return stepEndsAt(run) + (lags.length === 0 ? 0 : Math.min(...lags) * 1000);
}

/** The safety brakes that hold a started repair's due step. */
export function holdsOnStep(state: ClusterReader, repair: Remediation, machine: Tracked): Braking[] {
  const step = dueStep(state, repair, machine);
  return step === null ? [] : applyBrakes(situationOf(state, machine, step), "write");
}

/** Orders the write that is due, if the brakes allow, or else says what the repair is waiting for. */
export function escalate(state: RepairContext, repair: Remediation, run: StepRun, machine: Tracked): void {
  if (isInRounds(run) && run.mark === "lifted") {
    // To cordon it again would overrule a person, and to go on would skip the step.
    return withdraw(
      state,
      repair,
      "FAILED",
      `Someone has uncordoned the Node, so the step ${stepText(run.step)} is stopped.`,
    );
  }
  const step = dueStep(state, repair, machine);
  if (step === null) return wait(state, repair, run, machine);
  const [hold] = holdsOnStep(state, repair, machine);
  if (hold !== undefined) {
    const message = `The step ${stepText(step)} is held. ${hold.message}`;
    amend(state, repair, { state: "IN_PROGRESS", message, pendingWrite: pendingUndo(repair) });
    return;
  }
  if (repair.pendingWrite?.kind === "perform") return;
  const message = (isInRounds(run) && run.progress?.message) || `The step ${stepText(step)} is about to be taken.`;
  const runs =
    isUnwritten(repair) || isInRounds(run)
      ? repair.runs
      : [...repair.runs, { step, startedAt: state.now, writtenAt: null }];
  const amended = amend(state, repair, {
    state: "IN_PROGRESS",
    message,
    runs,
    pendingWrite: newWrite(state, "perform"),
    // One that began before the outage takes its turn like the rest.
    memory: wouldProbe(state, machine) ? { probe: true } : {},
  });
  if (runs === repair.runs) return;
  const news = `After ${stepText(run.step)}, the repair goes on to ${stepText(step)}.`;
  announce(state, amended, "REMEDIATION_ESCALATED", "INFO", run.end ? `${news} ${run.end.message}` : news);
}

function wait(state: RepairContext, repair: Remediation, run: StepRun, machine: Tracked): void {
  const facts = machine.observation.machine;
  const unwritten = isUnwritten(repair);
  const nextAt = nextStepAt(run, machine);
  if (nextStep(repair) !== undefined && state.now < nextAt) state.schedule.wake(machine.uid, nextAt);
  if (isHandedOverByOthers(machine) || (traitsOf(run.step).replaces && !unwritten)) {
    return awaitOwner(state, repair, facts, run.writtenAt ?? run.startedAt);
  }
  const message =
    unwritten || isInRounds(run)
      ? `The step ${stepText(run.step)} waits, since no rule condemns the Machine at present.`
      : (run.end?.message ?? `The step ${stepText(run.step)} has been taken.`);
  amend(state, repair, { state: "IN_PROGRESS", message, pendingWrite: pendingUndo(repair) });
}

function pendingUndo({ pendingWrite }: Remediation): Remediation["pendingWrite"] {
  return pendingWrite?.kind === "perform" ? null : pendingWrite;
}
