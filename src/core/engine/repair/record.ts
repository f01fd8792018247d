import { type AlertFields, resolve } from "../../alerts/raise.ts";
import { isBeingRemoved } from "../../cancellation.ts";
import { equal } from "../../equal.ts";
import type { FleetEvent, Severity } from "../../model/event.ts";
import type { RepairMemory } from "../../model/memory.ts";
import type { CLOSED_REMEDIATION_STATES, PendingWrite, Remediation, StepRun } from "../../model/remediation.ts";
import { traitsOf } from "../../steps/index.ts";
import type { ClusterContext, ClusterReader, RepairContext } from "../state.ts";
import { remember } from "../tracked.ts";
import { noteEndedRepair } from "./planning.ts";

// Every change to a remediation passes through here, which keeps the indexes, the journal and the events in step.

type ClosedState = (typeof CLOSED_REMEDIATION_STATES)[number];

export function index(state: RepairContext, repair: Remediation): void {
  for (const uid of state.repairs.put(repair)) state.occupancy.update(uid);
}

export function save(state: RepairContext, repair: Remediation): Remediation {
  index(state, repair);
  state.journal.remediations.set(repair.id, repair);
  const machine = state.machines.get(repair.machineUid);
  if (machine !== undefined) state.work.toDecide.add(machine);
  return repair;
}

/** Fields of `memory` are merged into what is there. A change of state is announced. */
export function amend(state: RepairContext, repair: Remediation, fields: Partial<Remediation>): Remediation {
  const amended = { ...repair, ...fields, memory: { ...repair.memory, ...fields.memory } };
  if (equal(repair, amended)) return repair;
  if (amended.state !== repair.state) announce(state, amended, "REMEDIATION_UPDATED", "INFO", amended.message);
  return save(state, amended);
}

/** Changes its latest step. */
export function amendRun(state: RepairContext, repair: Remediation, fields: Partial<StepRun>): Remediation {
  const runs = repair.runs.map((run) => (run === repair.runs.at(-1) ? { ...run, ...fields } : run));
  return amend(state, repair, { runs });
}

/** Ends its latest step before the timeout. */
export function endStep(
  state: RepairContext,
  repair: Remediation,
  cause: NonNullable<StepRun["end"]>["cause"],
  message: string,
): Remediation {
  const ended = amendRun(state, repair, { end: { at: state.now, cause, message } });
  return ended.pendingWrite?.kind === "perform" ? amend(state, ended, { pendingWrite: null }) : ended;
}

export function announce(
  state: ClusterContext,
  repair: Remediation,
  type: FleetEvent["type"],
  level: Severity | AlertFields,
  message: string,
): void {
  const { policy, replacement } = repair;
  state.emit({
    type,
    ...(typeof level === "string" ? { severity: level } : level),
    message: `${repair.machineName}: ${message}`,
    machine: { uid: repair.machineUid, name: repair.machineName },
    remediationId: repair.id,
    details: {
      state: repair.state,
      reason: repair.reason,
      step: repair.runs.at(-1)?.step.action ?? null,
      policy: policy?.name ?? null,
      policyVersion: policy?.version ?? null,
      replacement: replacement?.name ?? null,
    },
  });
}

export const repairKey = ({ id }: Remediation): string => `remediation/${id}`;
export const blockKey = (repair: Remediation): string => `${repairKey(repair)}/blocked`;

export function newWrite(state: ClusterReader, kind: PendingWrite["kind"]): PendingWrite {
  return { kind, attempts: 0, notBeforeAt: state.now };
}

/** Takes our marks back first. The repair closes when that write is reported. */
export function withdraw(
  state: RepairContext,
  repair: Remediation,
  outcome: NonNullable<RepairMemory["ending"]>["state"],
  message: string,
): void {
  // A write that got no answer may have landed. One that was refused has not.
  const inDoubt = outcome === "FAILED" ? undefined : state.repairs.unanswered.get(repair.machineUid);
  const unused = !(inDoubt && traitsOf(inDoubt).disrupts) && !repair.runs.some(hasDisrupted);
  const ending = { state: outcome, message, sinceAt: state.now, unused };
  amend(state, repair, { state: "WITHDRAWING", message, pendingWrite: newWrite(state, "undo"), memory: { ending } });
  state.work.toFollow.add(repair.machineUid);
}

function hasDisrupted({ step, writtenAt, remade }: StepRun): boolean {
  return traitsOf(step).disrupts && (writtenAt !== null || remade === true);
}

export function close(state: RepairContext, repair: Remediation, outcome: ClosedState, message: string): void {
  const machine = state.machines.get(repair.machineUid);
  const spared = machine !== undefined && !isBeingRemoved(machine.observation.machine);
  const { ending } = repair.memory ?? {};
  const unused = spared && ending?.state === outcome && ending.unused === true;
  const memory = unused ? { ...repair.memory, unused } : repair.memory;
  const closed = save(state, { ...repair, state: outcome, message, pendingWrite: null, closedAt: state.now, memory });
  // Its refund must not release a tripped budget while the Machine is still to be repaired.
  if (unused && state.rules.trippedBudgets.length > 0) remember(machine, "waitsForBudgets", state.rules.trippedBudgets);
  const failed = outcome === "FAILED" || outcome === "TIMED_OUT";
  if (repair.memory?.blockAnnounced) {
    const released = "Its repair has ended.";
    announce(state, closed, "MACHINE_RELEASED", resolve(blockKey(repair)), released);
  }
  const level: AlertFields = { ...resolve(repairKey(repair)), severity: failed ? "WARNING" : "INFO" };
  announce(state, closed, "REMEDIATION_CLOSED", level, message);
  if (spared && (failed || outcome === "RECOVERED")) noteEndedRepair(state, machine, closed);
  if (failed && machine !== undefined)
    remember(machine, "stop", {
      kind: "failed",
      message: `Its last repair failed, and none follows by itself. ${message}`,
    });
  if (failed && repair.memory?.probe && !repair.memory.replacementReady && state.cluster.memory.outages !== undefined) {
    state.remember({ failedProbe: { replacementUid: repair.replacement?.uid ?? null } });
  }
}
