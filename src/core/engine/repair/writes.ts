import { endWait, reportWait } from "./stalls.ts";
import { leaseHold, overridesLease } from "../../brakes/node-lease.ts";
import { overriddenBy } from "../../brakes/overrides.ts";
import type { ClusterEngine } from "../../model/engine.ts";
import type { Remediation, WriteOrder, WriteResult } from "../../model/remediation.ts";
import { stepText } from "../../steps/index.ts";
import { sentence } from "../../words.ts";
import type { ClusterReader, RepairContext } from "../state.ts";
import { noteStrayMarks } from "../stray-marks.ts";
import { remember } from "../tracked.ts";
import { dueStep, holdsOnStep } from "./escalation.ts";
import { amend, close, endStep, withdraw } from "./record.ts";
import { finishRounds, noteRound } from "./rounds.ts";
import { noteUndo } from "./stray-hand-overs.ts";
import { finishWithdrawal } from "./withdrawal.ts";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 60_000;
/** Time for a controller that read a mark just before it was taken back to finish acting on it. */
const CONFIRM_AFTER_MS = 2000;

/** An undo needs no fresh view: taking a mark back is always safe, and may be urgent. */
export function dueWrites(state: ClusterReader): ReturnType<ClusterEngine["dueWrites"]> {
  if (state.repairs.writing.size === 0) return [];
  const due = [...state.repairs.writing].flatMap((machineUid) => {
    const repair = state.repairs.get(machineUid);
    if (!repair?.pendingWrite || repair.pendingWrite.notBeforeAt > state.now) return [];
    const { kind, notBeforeAt: dueAt } = repair.pendingWrite;
    return kind === "undo" || state.freshFacts !== null ? [{ remediationId: repair.id, machineUid, kind, dueAt }] : [];
  });
  return due.sort((a, b) => Number(b.kind === "undo") - Number(a.kind === "undo") || a.dueAt - b.dueAt);
}

export function findRepair(state: ClusterReader, id: string): Remediation | undefined {
  for (const repair of state.repairs.values()) if (repair.id === id) return repair;
  return undefined;
}

/** The last check before a write. Null if it must not be made. */
export function authorize(state: RepairContext, remediationId: string): WriteOrder | null {
  const repair = findRepair(state, remediationId);
  const machine = repair && state.machines.get(repair.machineUid);
  if (!repair?.pendingWrite || machine === undefined) return null;
  // What has been seen but not yet judged may be the very news that forbids the write.
  if (state.work.toJudge.has(machine)) return null;
  const steps = repair.runs.map(({ step }) => step);
  const target = { remediationId, machineUid: machine.uid };
  if (repair.pendingWrite.kind === "undo") {
    const { ending } = repair.memory ?? {};
    const recovered = ending === undefined || ending.state === "RECOVERED";
    return {
      ...target,
      kind: "undo",
      message: repair.message,
      steps: ending === undefined ? steps.slice(-1) : steps,
      recovered,
      unanswered: state.repairs.unanswered.get(machine.uid) ?? null,
      lifted: repair.runs.flatMap(({ step, mark }) => (mark === "lifted" ? step : [])),
    };
  }
  const step = dueStep(state, repair, machine);
  if (step === null || holdsOnStep(state, repair, machine).length > 0) {
    state.work.touch(machine.uid);
    return null;
  }
  const firstTry = !state.repairs.unanswered.has(machine.uid);
  state.repairs.unanswered.set(machine.uid, step);
  const despiteLease = overriddenBy(repair).some(overridesLease);
  const message = repair.evidence.length > 0 ? machine.verdict.message : `${repair.requestedBy} requested its repair.`;
  const stepBeganAt = repair.runs.at(-1)?.startedAt;
  return {
    ...target,
    kind: "perform",
    message,
    step,
    earlierSteps: steps.slice(0, -1),
    stepBeganAt,
    firstTry,
    despiteLease,
  };
}

/** The repair may have moved on while the write was under way. */
export function reportWrite(state: RepairContext, order: WriteOrder, result: WriteResult): void {
  const repair = state.repairs.get(order.machineUid);
  if (repair?.id !== order.remediationId) return;
  state.work.touch(order.machineUid);
  if (order.kind === "undo") noteUndo(state, order.machineUid);
  const pending = repair.pendingWrite?.kind === order.kind ? repair.pendingWrite : null;
  if (result.kind === "tooLate") {
    amend(state, repair, { pendingWrite: null, memory: { ownerActedAt: repair.memory?.ownerActedAt ?? state.now } });
  } else if (result.kind === "unconfirmed") {
    state.repairs.unanswered.delete(order.machineUid);
    if (pending !== null)
      amend(state, repair, { pendingWrite: { ...pending, notBeforeAt: state.now + CONFIRM_AFTER_MS } });
  } else if (result.kind === "leased" || result.kind === "noNode") {
    if (order.kind === "perform" && order.firstTry) state.repairs.unanswered.delete(order.machineUid);
    if (pending !== null) notPerformed(state, repair, result);
  } else if (result.kind === "unfinished") {
    state.repairs.unanswered.delete(order.machineUid);
    if (order.kind === "perform" && order.earlierSteps.length === repair.runs.length - 1)
      noteRound(state, repair, result);
  } else if (result.kind === "done") {
    state.repairs.unanswered.delete(order.machineUid);
    if (order.kind === "perform") performed(state, repair, order.earlierSteps.length);
    else if (pending !== null) undone(state, repair, order.steps.length);
  } else if (pending !== null) {
    const subject = order.kind === "perform" ? `The step ${stepText(order.step)}` : "Taking back our marks";
    const message = sentence(`${subject} failed: ${result.message}`);
    if (result.retryable) {
      const notBeforeAt = state.now + Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** pending.attempts);
      const failingSinceAt = (pending.attempts > 0 ? repair.memory?.failingSinceAt : undefined) ?? state.now;
      const pendingWrite = { ...pending, attempts: pending.attempts + 1, notBeforeAt };
      const failing = amend(state, repair, { message, pendingWrite, memory: { failingSinceAt } });
      reportWait(state, failing, "write", failingSinceAt);
    } else if (order.kind === "perform") {
      withdraw(state, repair, "FAILED", message);
    } else {
      const first = repair.memory?.ending?.state === "FAILED" ? `${repair.memory.ending.message} ` : "";
      noteStrayMarks(state.machines.get(repair.machineUid), repair);
      close(state, repair, "FAILED", `${first}${message} Any that remain must be removed by hand.`);
    }
  }
}

function notPerformed(
  state: RepairContext,
  repair: Remediation,
  result: WriteResult & { kind: "leased" | "noNode" },
): void {
  const machine = state.machines.get(repair.machineUid);
  if (result.kind === "noNode") {
    endStep(state, repair, "failed", "The Machine has no Node for a remediator to work on.");
  } else if (machine !== undefined) {
    // Maintenance can last for days, and an open repair would take a slot all that time.
    remember(machine, "leaseHolder", result.holder);
    withdraw(state, repair, "WITHDRAWN", leaseHold(result.holder).message);
  }
}

function performed(state: RepairContext, repair: Remediation, position: number): void {
  const runs = repair.runs.map((run, index) =>
    index === position && !run.progress ? { ...run, writtenAt: state.now } : run,
  );
  const undo = repair.pendingWrite?.kind === "undo" ? repair.pendingWrite : null;
  const written = amend(state, repair, { runs, pendingWrite: undo, memory: undo === null ? { lifted: false } : {} });
  endWait(state, position === runs.length - 1 ? finishRounds(state, written) : written);
}

function undone(state: RepairContext, repair: Remediation, stepCount: number): void {
  const { ending } = repair.memory ?? {};
  if (ending === undefined) amend(state, repair, { pendingWrite: null });
  else if (stepCount === repair.runs.length) finishWithdrawal(state, repair, ending);
}
