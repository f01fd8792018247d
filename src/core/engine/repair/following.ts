import { noteMissingReplacement } from "../missing-replacements.ts";
import { applyBrakes, holdTraits } from "../../brakes/index.ts";
import { leavingHold } from "../../brakes/lifecycle.ts";
import { mode } from "../../brakes/mode.ts";
import { operatorHolds } from "../../brakes/operator-hold.ts";
import { isOverridden, overriddenBy } from "../../brakes/overrides.ts";
import { isSound } from "../../judge/judge.ts";
import { exclusionOf, lifecycleOf } from "../../judge/lifecycle.ts";
import { isNodeReady } from "../../judge/match.ts";
import type { Remediation, StepRun } from "../../model/remediation.ts";
import { alertsIn } from "../../signals/node-alerts.ts";
import { traitsOf } from "../../steps/index.ts";
import { isApproved, situationOf } from "../situation.ts";
import type { ClusterContext, ClusterReader, RepairContext } from "../state.ts";
import { noteStrayMarks } from "../stray-marks.ts";
import { isServing, ownVerdicts, type Tracked, zoneOf } from "../tracked.ts";
import { escalate, holdsOnStep } from "./escalation.ts";
import { noteRemediatorGaveUp } from "./inquiries.ts";
import { givesUpAt, isUnwritten, nextStep, recoveryCountsFrom, wasRequested } from "./step-runs.ts";
import { narrowOverrides } from "./overrides.ts";
import { evidenceAgainst } from "./planning.ts";
import { followProposal } from "./proposals.ts";
import { amend, announce, close, endStep, newWrite, withdraw } from "./record.ts";
import { followReplacement } from "./replacement.ts";
import { dropLaterSteps, noteLiftedMarks, skipUselessSteps, stepDropped } from "./step-changes.ts";
import { showsNewHandOver } from "./stray-hand-overs.ts";
import { isDue, overdueMessage, settingsOf } from "./timing.ts";
import { followWithdrawal } from "./withdrawal.ts";

/** Moves one open repair on as far as the facts and the time allow. It may be called again with no effect. */
export function follow(state: RepairContext, recorded: Remediation): void {
  const machine = state.machines.get(recorded.machineUid);
  const repair = machine === undefined ? recorded : revise(state, recorded, machine);
  const run = repair.runs.at(-1);
  if (run === undefined) return followProposal(state, repair, machine);
  if (state.freshFacts === null) return followWhileStale(state, repair, run, machine);
  if (machine === undefined || ownerHasActed(repair, run, machine)) return followOwner(state, repair, run, machine);
  const { ending } = repair.memory ?? {};
  if (ending !== undefined) return followWithdrawal(state, repair, ending);
  const cause =
    orderedToWithdraw(state, repair, machine) ??
    noLongerWarranted(state, repair, machine) ??
    stepDropped(state, repair, run, machine) ??
    noLongerSafe(state, repair, run, machine);
  if (cause !== null) return withdraw(state, repair, "WITHDRAWN", cause);
  if (hasRecovered(state, repair, run, machine)) return followRecovery(state, repair, run, machine);

  const relapsed = amend(state, dropLaterSteps(state, repair, machine), { memory: { recoveringSinceAt: undefined } });
  const failure = lastStepFailure(relapsed, run, machine);
  if (failure !== null) return withdraw(state, relapsed, "FAILED", failure);
  const { giveUpAfterSeconds } = settingsOf(state, repair);
  if (isDue(state, repair, givesUpAt(relapsed, run, giveUpAfterSeconds))) return giveUp(state, relapsed, machine);
  escalate(state, relapsed, run, machine);
}

/** Brings what the repair knows of its overrides, marks and steps up to date. */
function revise(state: RepairContext, recorded: Remediation, machine: Tracked): Remediation {
  const { ending, ownerActedAt } = recorded.memory ?? {};
  const over = ending !== undefined || ownerActedAt !== undefined || machine.observation.machine.deletingSince !== null;
  if (state.freshFacts === null || over) return recorded;
  const narrowed = narrowOverrides(state, recorded, machine);
  const run = narrowed.runs.at(-1);
  if (run === undefined) return narrowed;
  const noted = noteRemediatorGaveUp(state, noteLiftedMarks(state, narrowed, machine), machine);
  const repair = skipUselessSteps(state, noted, machine);
  const wentDown = repair.evidence.length === 0 && wasRequested(run) && !isNodeReady(machine.observation.node);
  return wentDown ? amend(state, repair, { memory: { wentDown } }) : repair;
}

/** With no step left, one that is known not to have worked ends the repair at once. */
function lastStepFailure(repair: Remediation, { end }: StepRun, machine: Tracked): string | null {
  if (end === undefined || end.cause === "finished" || nextStep(repair) !== undefined) return null;
  if (end.cause !== "recovered") return end.message;
  return evidenceAgainst(machine).length > 0 ? "The fault has come back, and there is no further step." : null;
}

/** With a stale view nothing is concluded, but a person's order to stop is still followed. */
function followWhileStale(state: RepairContext, repair: Remediation, run: StepRun, machine: Tracked | undefined): void {
  const { ending, ownerActedAt } = repair.memory ?? {};
  if (machine === undefined || ending !== undefined || ownerActedAt !== undefined) return;
  const cause = orderedToWithdraw(state, repair, machine) ?? clockForbids(state, run);
  if (cause !== null) withdraw(state, repair, "WITHDRAWN", cause);
  else amend(state, repair, { memory: { recoveringSinceAt: undefined } });
}

/** The mark may rest on the wrong time, and its Machine could recover unseen while its owner is free to act. */
function clockForbids({ cluster: { view } }: ClusterReader, { step }: StepRun): string | null {
  return view.kind === "stale" && view.cause === "clock" && traitsOf(step).undone === "whenHealthy"
    ? view.reason
    : null;
}

function ownerHasActed(repair: Remediation, run: StepRun, machine: Tracked): boolean {
  const { deletingSince, handOver } = machine.observation.machine;
  if (repair.memory?.ownerActedAt !== undefined || deletingSince !== null) return true;
  return handOver?.progress === "acting" && (traitsOf(run.step).replaces || !handOver.ours);
}

function followOwner(state: RepairContext, repair: Remediation, run: StepRun, machine: Tracked | undefined): void {
  const { ending, standIn, ownerActedAt = state.now } = repair.memory ?? {};
  if (ending?.state === "FAILED" || ending?.state === "TIMED_OUT")
    return closeWithoutUndo(state, repair, ending.state, ending.message);
  if (machine === undefined && standIn) return closeForStandIn(state, repair);
  if (state.machines.size === 0 && state.rules.mode === "OBSERVE") {
    return close(state, repair, "ABANDONED", "Its cluster has no Machines left to follow.");
  }
  if (ending !== undefined) {
    const message = `It is too late to take the repair back: the Machine's owner has begun. ${ending.message}`;
    announce(state, repair, "REMEDIATION_UPDATED", "WARNING", message);
  }
  const deletedAt = machine?.observation.machine.deletingSince ?? repair.memory?.deletedAt;
  const acted = amend(state, repair, {
    memory: { ownerActedAt, deletedAt, ending: undefined, recoveringSinceAt: undefined },
  });
  if (!followReplacement(state, acted, machine)) return;
  const current = state.repairs.get(repair.machineUid) ?? acted;
  if (isDue(state, current, givesUpAt(current, run, settingsOf(state, current).giveUpAfterSeconds))) {
    if (machine === undefined && current.replacement === null) noteMissingReplacement(state, current);
    closeWithoutUndo(state, current, "TIMED_OUT", overdueMessage(state, current, current.message));
  }
}

/** An owner that has begun may yet leave the Machine where it is, with our cordon on its Node. */
function closeWithoutUndo(
  state: RepairContext,
  repair: Remediation,
  outcome: "FAILED" | "TIMED_OUT",
  message: string,
): void {
  const machine = state.machines.get(repair.machineUid);
  if (machine?.observation.machine.deletingSince === null) noteStrayMarks(machine, repair);
  close(state, repair, outcome, message);
}

/** A Node also stops standing in when a Machine claims it, and then our marks are on that Machine's Node. */
function closeForStandIn(state: RepairContext, repair: Remediation): void {
  const claimant = [...state.machines.values()].find(
    ({ observation: { machine } }) => !machine.standIn && machine.nodeName === repair.machineName,
  );
  // A remediator that has been given a request may be why the Node went, or may still be at work.
  const outcome = repair.runs.some(wasRequested) ? "ABANDONED" : "WITHDRAWN";
  if (claimant === undefined) return close(state, repair, outcome, "Its Node has left the cluster.");
  noteStrayMarks(claimant, repair);
  state.work.toDecide.add(claimant);
  close(state, repair, outcome, `The Machine ${claimant.observation.machine.name} has claimed its Node.`);
}

function orderedToWithdraw(state: ClusterReader, repair: Remediation, machine: Tracked): string | null {
  const { rules, now } = state;
  const holds = operatorHolds({ rules, observation: machine.observation, zone: zoneOf(machine), now }).filter(
    (hold) => !isOverridden(hold, overriddenBy(repair)),
  );
  return (mode({ rules, approved: isApproved(repair) }) ?? holds[0])?.message ?? null;
}

function noLongerWarranted(state: ClusterReader, repair: Remediation, machine: Tracked): string | null {
  const { node } = machine.observation;
  const skippedBy = exclusionOf(machine.observation);
  if (skippedBy !== null) return `The Machine is left out by ${skippedBy}.`;
  const { phase, message } = lifecycleOf(machine.observation, machine.memory);
  // A remediator may itself delete the Node, so only a taint shows that someone else is removing it.
  const removed = phase === "LEAVING" && node.kind === "present" && node.facts.deletingSince === undefined;
  if (removed && !isOverridden(leavingHold({ phase, message }), overriddenBy(repair))) return message;
  if (repair.evidence.length === 0 || node.kind === "unconfirmed" || evidenceAgainst(machine).length > 0) return null;
  if (repair.policy === null) return guardedCheckChange(state, repair, machine);
  // Silence is not a recovery.
  const lapsed = alertsIn(machine.observation).find(
    ({ name, ignored }) => ignored === "expired" && repair.evidence.some(({ subject }) => subject === name),
  );
  if (lapsed !== undefined)
    return `The alert ${lapsed.name} has expired, so it is not known whether the fault remains.`;
  const samePolicy = ownVerdicts(machine).some(
    ({ source }) =>
      source.kind === "policy" && source.name === repair.policy?.name && source.version === repair.policy.version,
  );
  return samePolicy ? null : "Its policy has changed, and no longer finds the Machine unhealthy.";
}

/** Null while a guarded check still has a rule that called for the repair. */
function guardedCheckChange(state: ClusterReader, { evidence }: Remediation, machine: Tracked): string | null {
  const { checks, standby } = state.planOf(machine);
  const enforced = standby.filter((check) => checks.includes(check));
  if (enforced.length === 0) return "Fleetmedic no longer enforces the check that found the Machine unhealthy.";
  const stands = enforced.some(({ ruleSet: { rules, startupTimeoutSeconds } }) =>
    evidence.some(({ kind, subject, rule, timeoutSeconds }) =>
      kind === "NODE_STARTUP"
        ? timeoutSeconds === startupTimeoutSeconds
        : subject === null || rules.some((each) => each.label === rule && each.timeoutSeconds === timeoutSeconds),
    ),
  );
  return stands ? null : "Its check has changed, and no longer finds the Machine unhealthy.";
}

/** The first Nodes of an outage look like single faults, and a mark that waits on its owner can still be taken back. */
function noLongerSafe(state: ClusterReader, repair: Remediation, run: StepRun, machine: Tracked): string | null {
  // A write can land although its answer is lost.
  const marked = !isUnwritten(repair) || machine.observation.machine.handOver?.ours === true;
  if (!traitsOf(run.step).replaces || !marked) return null;
  const holds = applyBrakes(situationOf(state, machine, run.step), "write");
  return holds.find(({ code }) => holdTraits(code).withdrawsMark)?.message ?? null;
}

function hasRecovered(state: ClusterContext, repair: Remediation, run: StepRun, machine: Tracked): boolean {
  const fromAt = recoveryCountsFrom(repair, run);
  if (fromAt === null || !isDue(state, repair, fromAt)) return false;
  if (repair.evidence.length === 0) return isServing(machine);
  return ownVerdicts(machine).every((check) => isSound(check, machine.observation));
}

function followRecovery(state: RepairContext, repair: Remediation, run: StepRun, machine: Tracked): void {
  const { recoveringSinceAt = state.now, lifted = false } = repair.memory ?? {};
  const { recoverySeconds } = settingsOf(state, repair);
  if (isDue(state, repair, recoveringSinceAt + recoverySeconds * 1000)) {
    return withdraw(state, repair, "RECOVERED", "The Machine has recovered.");
  }
  // A step that was undone may be back in place, if it was written again in a relapse and the answer was lost, or a check was slow.
  const mayBeBack = state.repairs.unanswered.has(repair.machineUid) || showsNewHandOver(machine);
  const lift = traitsOf(run.step).undone === "whenHealthy" && (!lifted || mayBeBack);
  const undo = repair.pendingWrite?.kind === "undo" ? repair.pendingWrite : null;
  // A request that has been made is not made again if the recovery does not last.
  const message = "The Machine turned healthy, so the request was deleted.";
  const ended = wasRequested(run) && run.end === undefined ? endStep(state, repair, "recovered", message) : repair;
  amend(state, ended, {
    state: "RECOVERING",
    message: `The Machine is healthy, and must stay so for ${recoverySeconds} s.`,
    pendingWrite: undo ?? (lift ? newWrite(state, "undo") : null),
    memory: { recoveringSinceAt, lifted: lifted || lift },
  });
}

function giveUp(state: RepairContext, repair: Remediation, machine: Tracked): void {
  // A repair that a passing brake kept from its next step has not failed, and may start again when the brake lifts.
  const holds = holdsOnStep(state, repair, machine);
  const interrupted = holds.length > 0 && holds.every(({ code }) => holdTraits(code).lasts !== "always");
  withdraw(state, repair, interrupted ? "WITHDRAWN" : "TIMED_OUT", overdueMessage(state, repair, repair.message));
}
