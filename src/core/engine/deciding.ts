import { ALERT_ONLY } from "../brakes/alert-only.ts";
import { ALERT_FOR_MACHINE, type AlertRule, type Braking } from "../brakes/brake.ts";
import { ANY_BUDGET } from "../brakes/budget.ts";
import { applyBrakes, holdTraits } from "../brakes/index.ts";
import { AWAITING_APPROVAL, beforeProposal } from "../brakes/mode.ts";
import { STALE_VIEW } from "../brakes/stale-data.ts";
import { stopped } from "../brakes/stopped.ts";
import { isCondemned } from "../judge/judge.ts";
import { type Check, sourceText } from "../judge/plan.ts";
import type { Claim } from "../model/budget.ts";
import type { Step } from "../steps/index.ts";
import type { View } from "../model/record.ts";
import type { Remediation } from "../model/remediation.ts";
import type { Decision, Finding } from "../model/verdict.ts";
import { sentence } from "../words.ts";
import { dropAlert, updateAlert } from "./hold-alerts.ts";
import { idleDecision } from "./idle-decision.ts";
import { inOutage, wouldProbe } from "./outages.ts";
import { controllerHolds, ownCheckAction } from "./own-checks.ts";
import { holdsOnStep } from "./repair/escalation.ts";
import { propose } from "./repair/opening.ts";
import { BLOCKED_ALERT_SECONDS, ownerMessage } from "./repair/owner.ts";
import { evidenceAgainst, plannedSteps } from "./repair/planning.ts";
import { situationOf } from "./situation.ts";
import type { ClusterContext, ClusterReader, ClusterState } from "./state.ts";
import { reviewStrayMarks } from "./stray-marks.ts";
import { isHandedOverByOthers, NO_DECISION, type Tracked, zoneOf } from "./tracked.ts";

/** Time for our view to show a withdrawal that has just been made. */
const STRAY_MARK_ALERT_SECONDS = 30;
const STRAY_HAND_OVER = "A mark of Fleetmedic's remains on it with no repair open, and may get it replaced.";
const NOTHING_KNOWN: Decision = { ...NO_DECISION, message: STALE_VIEW.message, holds: [withoutAlert(STALE_VIEW)] };
const BEING_DELETED: Decision = { ...NO_DECISION, message: "The Machine is already being deleted." };

/** Cleared by every brake, and in need of a budget. */
export interface Cleared {
  claim: Claim;
  probe: boolean;
}

type Conclusion = Pick<Decision, "action" | "message"> & { holds: Braking[]; steps?: Step[] };

export function decide(state: ClusterState, machine: Tracked): Cleared | null {
  state.work.toPublish.add(machine);
  const repair = state.repairs.get(machine.uid);
  if (state.freshFacts === null) {
    decideWhileStale(state, machine, repair);
    return null;
  }
  reviewStrayMarks(machine);
  const { deletingSince, handOver } = machine.observation.machine;
  if (repair === undefined && machine.verdict.state !== "UNHEALTHY" && deletingSince === null && handOver === null) {
    if (machine.memory.strayMarks === undefined) decideNoAction(state, machine, idleDecision(state, machine));
    else
      reportStrayMark(
        state,
        machine,
        "A cordon or taint of Fleetmedic's could not be taken back, and remains on its Node.",
      );
    return null;
  }
  state.work.waiting.add(machine);
  const evidence = evidenceAgainst(machine);
  if (repair !== undefined && repair.startedAt !== null) {
    const holds = holdsOnStep(state, repair, machine);
    const action = holds.length > 0 ? "HOLD" : "REPAIR";
    setDecision(state, machine, { action, message: repair.message, holds, steps: repair.steps });
  } else if (isHandedOverByOthers(machine)) {
    watchHandOver(state, machine);
  } else if (deletingSince !== null) {
    const hold = machine.memory.stop?.kind === "failed" ? stopped({ stop: machine.memory.stop }) : null;
    if (hold === null) decideNoAction(state, machine, BEING_DELETED);
    else setDecision(state, machine, { action: "HOLD", message: hold.message, holds: [hold] });
  } else if (evidence.length > 0 || repair !== undefined) {
    return decideRepair(state, machine, repair, evidence);
  } else if (showsOurHandOver(machine)) {
    reportStrayMark(state, machine, STRAY_HAND_OVER);
  } else {
    decideForOthers(state, machine);
  }
  return null;
}

/** Its alert is left as it was: a gap in our view resolves nothing. */
function decideWhileStale(state: ClusterContext, machine: Tracked, repair: Remediation | undefined): void {
  const { steps } = machine.decision;
  const wanted = repair !== undefined || machine.memory.condemnedAt !== undefined;
  const blind = staleDecision(state.cluster.view);
  machine.decision = wanted ? { ...blind, action: "HOLD", steps, remediationId: repair?.id ?? null } : blind;
  state.work.waiting.delete(machine);
}

function staleDecision(view: View): Decision {
  if (view.kind !== "stale" || view.cause !== "clock") return NOTHING_KNOWN;
  const hold = withoutAlert({ ...STALE_VIEW, message: view.reason, endsWhen: "The clock is plausible again." });
  return { ...NO_DECISION, message: view.reason, holds: [hold] };
}

function decideNoAction(state: ClusterState, machine: Tracked, decision: Decision): void {
  machine.decision = decision;
  state.work.waiting.delete(machine);
  dropAlert(state, machine);
}

function decideRepair(
  state: ClusterState,
  machine: Tracked,
  proposal: Remediation | undefined,
  evidence: Finding[],
): Cleared | null {
  const steps = plannedSteps(state, machine);
  const situation = situationOf(state, machine, steps[0] ?? { action: "Replace" });
  const braking = applyBrakes(situation, "start");
  if (braking.length === 0) {
    setDecision(state, machine, { action: "REPAIR", message: "No brake holds its repair.", holds: [], steps });
    const probe = wouldProbe(state, machine);
    const overridden = situation.overridden.some((key) => key.startsWith(ANY_BUDGET));
    return { claim: claimFor(state, machine, evidence, overridden), probe };
  }
  const askable =
    braking.some(({ code }) => code === AWAITING_APPROVAL) && braking.every(({ code }) => holdTraits(code).queues);
  if (proposal === undefined && askable) propose(state, machine);
  const holds = proposal === undefined && !askable ? beforeProposal(braking, situation) : braking;
  const message = holds.reduce((text, hold) => `${text} ${hold.message}`, "Its repair is held.");
  if (showsOurHandOver(machine)) {
    const held = decisionOf(state, machine, { action: "HOLD", message, holds, steps });
    reportStrayMark(state, machine, STRAY_HAND_OVER, { ...held, message: `${message} ${STRAY_HAND_OVER}` });
  } else {
    setDecision(state, machine, { action: "HOLD", message, holds, steps });
  }
  return null;
}

function showsOurHandOver({ observation: { machine } }: Tracked): boolean {
  return machine.handOver?.ours === true && machine.handOver.progress !== "acting";
}

/** A hand-over that is not ours is left alone, but a person is told if its owner does not finish. */
function watchHandOver(state: ClusterState, machine: Tracked): void {
  const { remediationRequested, handOver } = machine.observation.machine;
  // A request by annotation stays under the limits of the check that picks it up, until that has passed it on.
  const awaitsCheck = remediationRequested && handOver?.progress === "waiting" && handOver.needsCheck !== false;
  if (awaitsCheck && enforcerOf(state, machine)?.holds.length) return decideForOthers(state, machine);
  const words = ownerMessage(machine.observation.machine);
  const message = sentence(`Someone else has handed it to its owner${words ? `: ${words}` : ""}`);
  machine.decision = { ...NO_DECISION, action: "DEFER", message };
  if (inOutage(state, machine)) return;
  const alert: AlertRule = { ...ALERT_FOR_MACHINE, name: "HandOverStuck", afterSeconds: BLOCKED_ALERT_SECONDS };
  updateAlert(state, machine, [{ code: "BLOCKED_BY_OWNER", message, endsWhen: "Its owner replaces it.", alert }]);
}

/** A mark of ours that no repair stands behind, as when taking it back has failed, still has its effect. */
function reportStrayMark(
  state: ClusterState,
  machine: Tracked,
  message: string,
  decision: Decision = { ...NO_DECISION, message },
): void {
  machine.decision = decision;
  const alert: AlertRule = { ...ALERT_FOR_MACHINE, name: "StrayMark", afterSeconds: STRAY_MARK_ALERT_SECONDS };
  updateAlert(state, machine, [{ code: "STRAY_MARK", message, endsWhen: "A person removes the mark.", alert }]);
}

/** No rule of ours calls for a repair, but a check that the cluster enforces, or an `alertOnly` rule, may have fired. */
function decideForOthers(state: ClusterState, machine: Tracked): void {
  const chosen = enforcerOf(state, machine);
  if (chosen !== undefined) {
    const message = `The cluster's own controller enforces ${sourceText(chosen.check.source)}, so the repair is left to it.`;
    setDecision(state, machine, { action: "DEFER", message, holds: chosen.holds });
  } else if (machine.verdict.state === "UNHEALTHY") {
    setDecision(state, machine, { action: "HOLD", message: ALERT_ONLY.message, holds: [ALERT_ONLY] });
  } else {
    decideNoAction(state, machine, idleDecision(state, machine));
  }
}

/** Of the checks that condemn the Machine, the one most free to act. */
function enforcerOf(state: ClusterReader, machine: Tracked): { check: Check; holds: Braking[] } | undefined {
  const { checks } = machine.verdict;
  const condemners = state.planOf(machine).checks.filter((_, index) => checks[index] && isCondemned(checks[index]));
  const options = condemners.map((check) => ({ check, holds: controllerHolds(state, machine, check) }));
  return options.find(({ holds }) => holds.length === 0) ?? options[0];
}

function setDecision(state: ClusterState, machine: Tracked, conclusion: Conclusion): void {
  machine.decision = decisionOf(state, machine, conclusion);
  const { holds } = conclusion;
  if (holds.length === 0 || !inOutage(state, machine)) updateAlert(state, machine, holds);
}

/** Also sets an alarm for the end of each hold. */
function decisionOf(
  state: ClusterContext,
  machine: Tracked,
  { action, message, holds, steps = [] }: Conclusion,
): Decision {
  for (const { untilAt } of holds)
    if (untilAt !== null && untilAt > state.now) state.schedule.wake(machine.uid, untilAt);
  const remediationId = state.repairs.get(machine.uid)?.id ?? null;
  const decision = { action, message, holds: holds.map(withoutAlert), steps, remediationId };
  const ownCheck = action === "HOLD" ? ownCheckAction(state, machine) : undefined;
  return ownCheck === undefined ? decision : { ...decision, message: `${ownCheck.message} ${message}`, ownCheck };
}

function withoutAlert({ code, message, untilAt, endsWhen }: Braking): Decision["holds"][number] {
  return { code, message, untilAt, endsWhen };
}

function claimFor(state: ClusterReader, machine: Tracked, evidence: Finding[], overridden: boolean): Claim {
  const { machine: facts, node } = machine.observation;
  const nodeFacts = node.kind === "present" ? node.facts : null;
  const [policy] = state.planOf(machine).policies;
  const traits = {
    conditions: evidence.map(({ rule }) => rule),
    zone: zoneOf(machine),
    kubernetesVersion: nodeFacts?.kubeletVersion ?? facts.kubernetesVersion,
    osImage: nodeFacts?.osImage ?? null,
    policyVersion: policy === undefined ? null : `${policy.name}@${policy.version}`,
  };
  return { clusterId: state.clusterId, clusterLabels: state.rules.labels, machineUid: machine.uid, traits, overridden };
}
