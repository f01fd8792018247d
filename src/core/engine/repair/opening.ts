import { raise } from "../../alerts/raise.ts";
import { liveChain } from "../../brakes/chain.ts";
import { offenceText } from "../../brakes/repeat-offender.ts";
import type { Remediation } from "../../model/remediation.ts";
import { stepText } from "../../steps/index.ts";
import type { RepairContext } from "../state.ts";
import { ownVerdicts, type Tracked } from "../tracked.ts";
import { evidenceAgainst, plannedSteps, relapseOf } from "./planning.ts";
import { announce, close, newWrite, repairKey, save } from "./record.ts";
import { offenderOf } from "./repeats.ts";

/** A proposal as things stand now, not yet saved. An open proposal keeps its identity and what people said of it. */
export function draft(state: RepairContext, machine: Tracked): Remediation {
  const { uid, name, pool, standIn } = machine.observation.machine;
  const plan = state.planOf(machine);
  const [policy] = plan.policies;
  const open = state.repairs.get(uid);
  const evidence = evidenceAgainst(machine);
  const proposedAt = open?.proposedAt ?? state.now;
  const chain = liveChain(machine.memory.chain, plan.settings, machine.memory.condemnedAt ?? proposedAt);
  return {
    id: open?.id ?? state.newId(),
    machineUid: uid,
    machineName: name,
    pool,
    state: "PROPOSED",
    message: "The repair awaits approval.",
    policy: policy === undefined ? null : { name: policy.name, version: policy.version },
    reason:
      (evidence.length > 0 ? ownVerdicts(machine).find((check) => check.reason !== null)?.reason : null) ?? "Requested",
    evidence,
    steps: plannedSteps(state, machine),
    runs: [],
    pendingWrite: null,
    requestedBy: open?.requestedBy ?? null,
    approvedBy: open?.approvedBy ?? null,
    requestReason: open?.requestReason,
    approvalReason: open?.approvalReason,
    overrides: open?.overrides ?? [],
    predecessorId: chain?.predecessorId ?? null,
    retries: chain?.names.length ?? 0,
    replacement: null,
    proposedAt,
    startedAt: null,
    closedAt: null,
    memory: {
      controlPlane: state.occupancy.controlPlane.has(machine),
      standIn,
      chainNames: chain?.names ?? [],
      overridden: open?.memory?.overridden,
    },
  };
}

function groundsOf(state: RepairContext, machine: Tracked): string {
  const offender = offenderOf(state, machine);
  return offender === null ? machine.verdict.message : `${machine.verdict.message} ${offenceText(offender)}`;
}

export function propose(state: RepairContext, machine: Tracked): void {
  const repair = save(state, draft(state, machine));
  const message = `A repair (${repair.steps.map(stepText).join(", ")}) awaits approval or rejection. ${groundsOf(state, machine)}`;
  announce(state, repair, "REMEDIATION_PROPOSED", raise("ApprovalNeeded", repairKey(repair)), message);
}

/** The only place that announces a start, and a repair passes it once. */
export function start(state: RepairContext, machine: Tracked, probe: boolean): void {
  const proposal = draft(state, machine);
  const [step] = proposal.steps;
  if (step === undefined) return;
  const predecessor = state.repairs.get(state.repairs.predecessors.get(machine.uid) ?? "");
  if (predecessor !== undefined) {
    const message = `It was replaced by ${proposal.machineName}, which needs repair in its turn.`;
    close(state, predecessor, "REPLACED", message);
  }
  const repair = save(state, {
    ...proposal,
    state: "IN_PROGRESS",
    message: `The step ${stepText(step)} is about to be taken.`,
    runs: [{ step, startedAt: state.now, writtenAt: null }],
    pendingWrite: newWrite(state, "perform"),
    startedAt: state.now,
    memory: {
      ...proposal.memory,
      probe: probe || predecessor?.memory?.probe === true,
      verdict: proposal.evidence.length > 0 ? machine.verdict : undefined,
      relapseAfter: relapseOf(state, machine)?.after,
    },
  });
  const cause = repair.evidence.length > 0 ? groundsOf(state, machine) : `${repair.requestedBy} requested it.`;
  const message = `Repair started with ${stepText(step)}. ${cause}`;
  announce(state, repair, "REMEDIATION_STARTED", raise("RepairUnderWay", repairKey(repair)), message);
  state.work.toFollow.add(machine.uid);
}
