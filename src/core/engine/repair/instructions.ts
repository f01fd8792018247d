import { raise } from "../../alerts/raise.ts";
import { exclusionOf } from "../../judge/lifecycle.ts";
import { OVERRIDABLE_HOLD_CODES } from "../../brakes/index.ts";
import { isOverriddenById } from "../../brakes/operator-hold.ts";
import { holdKey } from "../../brakes/overrides.ts";
import { TOO_LATE_TO_CANCEL, whyNotCancellable } from "../../cancellation.ts";
import type { Instruction, InstructionResult, Remediation } from "../../model/remediation.ts";
import { inWords, sentence } from "../../words.ts";
import { forgiveHost } from "../faults.ts";
import { isApproved } from "../situation.ts";
import type { ClusterContext, ClusterReader, FaultContext, RepairContext } from "../state.ts";
import { isHandedOverByOthers, remember, type Tracked } from "../tracked.ts";
import { draft } from "./opening.ts";
import { amend, announce, close, repairKey, save, withdraw } from "./record.ts";
import { findRepair } from "./writes.ts";

type InstructionOutcome = Omit<InstructionResult, "id">;

const EXPIRY_MINUTES = 10;

const refused = (refusal: string): InstructionOutcome => ({ refusal, remediationId: null });
const followed = (repair?: Remediation): InstructionOutcome => ({ refusal: null, remediationId: repair?.id ?? null });

export function applyInstruction(state: RepairContext & FaultContext, instruction: Instruction): void {
  state.journal.instructions.push({ id: instruction.id, ...outcomeOf(state, instruction) });
}

/** An instruction to repair must not be carried out by a worker that comes hours later. One to stop may be. */
function hasExpired({ now }: ClusterReader, { kind, givenAt = now }: Instruction): boolean {
  return kind !== "REJECT" && kind !== "CANCEL" && now - givenAt > EXPIRY_MINUTES * 60_000;
}

function outcomeOf(state: RepairContext & FaultContext, instruction: Instruction): InstructionOutcome {
  if (hasExpired(state, instruction))
    return refused(`It has expired: no worker took it within ${EXPIRY_MINUTES} minutes. Give it again if it stands.`);
  if (instruction.kind === "REQUEST" || instruction.kind === "RESET_CHAIN") {
    const machine = state.machines.get(instruction.machineUid);
    if (machine === undefined) return refused("The Machine is gone.");
    state.work.reconsider(machine);
    return instruction.kind === "REQUEST" ? request(state, machine, instruction) : resetChain(state, machine);
  }
  const repair = findRepair(state, instruction.remediationId);
  if (repair === undefined) return refused("The remediation has already closed.");
  state.work.toFollow.add(repair.machineUid);
  if (instruction.kind === "CANCEL") return cancel(state, repair, instruction);
  if (repair.state !== "PROPOSED") return refused("The repair has already started; it can only be cancelled.");
  if (instruction.kind === "REJECT") {
    close(state, repair, "REJECTED", decline(state, repair, "rejected", instruction));
    return followed(repair);
  }
  const approvedBy = repair.approvedBy ?? instruction.actor;
  const approved = amend(state, repair, {
    approvedBy,
    approvalReason: repair.approvedBy === null ? instruction.reason || undefined : repair.approvalReason,
    message: `${approvedBy} approved it; it starts once no brake holds it.`,
  });
  const level = isApproved(repair) ? "INFO" : raise("RepairUnderWay", repairKey(repair));
  if (approved !== repair) announce(state, approved, "REMEDIATION_UPDATED", level, approved.message);
  return followed(repair);
}

function request(
  state: RepairContext,
  machine: Tracked,
  instruction: Instruction & { kind: "REQUEST" },
): InstructionOutcome {
  const { deletingSince } = machine.observation.machine;
  const skippedBy = exclusionOf(machine.observation);
  const binding = instruction.overrides.find((code) => !OVERRIDABLE_HOLD_CODES.includes(code));
  if (binding !== undefined) return refused(`The brake “${inWords(binding)}” cannot be overridden.`);
  if (state.rules.mode === "OBSERVE")
    return refused("The cluster is in observe mode, in which nothing is written to it.");
  if (state.freshFacts === null) return refused("Our view of the cluster is stale.");
  if (deletingSince !== null) return refused("The Machine is already being deleted.");
  if (skippedBy !== null) return refused(`The Machine is left out by ${skippedBy}.`);
  if (isHandedOverByOthers(machine)) return refused("Someone else has already handed the Machine to its owner.");
  if ((state.repairs.get(machine.uid)?.startedAt ?? null) !== null)
    return refused("The Machine is already being repaired.");
  remember(machine, "stop", undefined);
  remember(machine, "earlierRepairs", undefined);
  const message = because(`${instruction.actor} requested a repair`, instruction);
  const { actor: requestedBy, overrides, holdIds = state.rules.holds.map(({ id }) => id) } = instruction;
  const overridden = overrides.flatMap((code) =>
    isOverriddenById(code) ? holdIds.map((subject) => holdKey({ code, subject, message: "" })) : code,
  );
  const proposal = draft(state, machine);
  const memory = { ...proposal.memory, overridden };
  const repair = save(state, {
    ...proposal,
    requestedBy,
    requestReason: instruction.reason || undefined,
    overrides,
    message,
    proposedAt: state.now,
    memory,
  });
  announce(state, repair, "REMEDIATION_PROPOSED", raise("RepairUnderWay", repairKey(repair)), message);
  state.work.toFollow.add(machine.uid);
  return followed(repair);
}

function resetChain(state: ClusterContext & FaultContext, machine: Tracked): InstructionOutcome {
  const { chain, stop, earlierRepairs } = machine.memory;
  const { failedProbe } = state.cluster.memory;
  const forgiven = forgiveHost(state, machine);
  if (
    !forgiven &&
    chain === undefined &&
    stop === undefined &&
    earlierRepairs === undefined &&
    failedProbe === undefined
  ) {
    return refused("The Machine has no chain of replacements, and no repair of it was stopped.");
  }
  remember(machine, "chain", undefined);
  remember(machine, "earlierRepairs", undefined);
  remember(machine, "stop", undefined);
  if (failedProbe !== undefined) {
    state.remember({ failedProbe: undefined });
    state.work.reconsiderWaiting();
  }
  return followed();
}

function cancel(state: RepairContext, repair: Remediation, instruction: Instruction): InstructionOutcome {
  const machine = state.machines.get(repair.machineUid);
  // The news of a deletion may have come with this instruction, before the repair was followed.
  const deleted = repair.startedAt !== null && machine?.observation.machine.deletingSince !== null;
  const obstacle = whyNotCancellable(repair) ?? (deleted ? TOO_LATE_TO_CANCEL : null);
  if (obstacle !== null) return refused(obstacle);
  const message = decline(state, repair, "cancelled", instruction);
  if (repair.startedAt === null) close(state, repair, "WITHDRAWN", message);
  else withdraw(state, repair, "WITHDRAWN", message);
  return followed(repair);
}

/** Keeps the same fault from starting another repair, and returns the reason in words. */
function decline(state: ClusterReader, repair: Remediation, verb: string, instruction: Instruction): string {
  const message = because(`${instruction.actor} ${verb} its repair`, instruction);
  const machine = state.machines.get(repair.machineUid);
  if (machine !== undefined && repair.evidence.length > 0) remember(machine, "stop", { kind: "declined", message });
  return message;
}

function because(action: string, { reason }: Instruction): string {
  return sentence(reason ? `${action}: ${reason}` : action);
}
