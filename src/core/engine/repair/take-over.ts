// Pausing a check retracts nothing, so what it had set going becomes ours to follow, or to withdraw.
import { raise } from "../../alerts/raise.ts";
import { applyBrakes, holdTraits } from "../../brakes/index.ts";
import { equal } from "../../equal.ts";
import type { ClusterFacts } from "../../model/facts.ts";
import type { Remediation } from "../../model/remediation.ts";
import { type Step, traitsOf } from "../../steps/index.ts";
import { situationOf } from "../situation.ts";
import type { ClusterReader, ClusterState } from "../state.ts";
import type { Tracked } from "../tracked.ts";
import { draft } from "./opening.ts";
import { amendRun, announce, repairKey, save, withdraw } from "./record.ts";

const REPLACE: Step = { action: "Replace" };
const TAKEN_OVER = "Its own check had handed it over before it was put on standby, and Fleetmedic has taken that over.";

/** Opens a repair whose one step is already written. It spends no budget, since we did not start it. */
export function takeOverRepair(state: ClusterState, machine: Tracked): void {
  const proposal = draft(state, machine);
  const step = stepUnderWay(state, machine);
  const objection = objectionTo(state, machine, proposal, step);
  const repair = save(state, {
    ...proposal,
    ...(proposal.evidence.length === 0 && { reason: "TakenOver" }),
    state: "IN_PROGRESS",
    message: TAKEN_OVER,
    steps: objection === null ? proposal.steps : [step],
    runs: [{ step, startedAt: state.now, writtenAt: state.now }],
    startedAt: state.now,
    memory: { ...proposal.memory, verdict: proposal.evidence.length > 0 ? machine.verdict : undefined },
  });
  announce(state, repair, "REMEDIATION_STARTED", raise("RepairUnderWay", repairKey(repair)), TAKEN_OVER);
  if (objection !== null) withdraw(state, repair, "WITHDRAWN", objection);
  state.work.toFollow.add(machine.uid);
}

function stepUnderWay(state: ClusterReader, machine: Tracked): Step {
  if (machine.observation.machine.handOver?.takenOver !== "request") return REPLACE;
  const steps = state.planOf(machine).standby.flatMap(({ settings }) => settings.steps);
  return steps.find((step) => traitsOf(step).templateRef !== null) ?? REPLACE;
}

function objectionTo(
  state: ClusterReader,
  machine: Tracked,
  { evidence, steps }: Remediation,
  step: Step,
): string | null {
  if (evidence.length === 0) return "No rule condemns the Machine now.";
  const [ours, theirs] = [traitsOf(steps[0] ?? REPLACE), traitsOf(step)];
  const requested = machine.observation.machine.handOver?.takenOver === "request";
  const alike = ours.replaces === theirs.replaces && equal(ours.templateRef, theirs.templateRef);
  if (!alike || requested === theirs.replaces) return "The rules that govern the Machine begin with another step.";
  const holds = applyBrakes(situationOf(state, machine, step), "write");
  return holds.find(({ code }) => holdTraits(code).withdrawsMark)?.message ?? null;
}

/** A hand-over that we left for a check to pass on is written again once that check is on standby, and never will. */
export function repeatHandOvers(state: ClusterState, before: ClusterFacts | null, after: ClusterFacts): void {
  const wasRunning = (name: string): boolean =>
    before?.mirroredChecks.some((check) => check.name === name && !check.paused) ?? false;
  if (!after.mirroredChecks.some(({ name, guarded }) => guarded && wasRunning(name))) return;
  for (const repair of Array.from(state.repairs.values())) {
    const run = repair.runs.at(-1);
    const { ending, ownerActedAt } = repair.memory ?? {};
    const handOver = state.machines.get(repair.machineUid)?.observation.machine.handOver;
    if (!run || !traitsOf(run.step).replaces || ending !== undefined || ownerActedAt !== undefined) continue;
    if (handOver?.ours && handOver.progress === "waiting") amendRun(state, repair, { writtenAt: null });
  }
}
