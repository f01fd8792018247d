import { equal } from "../../equal.ts";
import type { Inquiry, InquiryAnswer, Remediation } from "../../model/remediation.ts";
import { stepText, traitsOf } from "../../steps/index.ts";
import { sentence } from "../../words.ts";
import type { ClusterContext, ClusterReader, RepairContext } from "../state.ts";
import { remember, type Tracked } from "../tracked.ts";
import { nextStep } from "./step-runs.ts";
import { amendRun, announce, endStep, withdraw } from "./record.ts";

// Follows a polled step after it is written, and a Node lease that stands in a repair's way.

export function inquiries(state: ClusterContext): Inquiry[] {
  if (state.freshFacts === null) return [];
  const found = [...state.repairs.values()].flatMap((repair) => requestInquiry(repair) ?? []);
  for (const { uid, memory } of state.work.waiting)
    if (memory.leaseHolder !== undefined) found.push({ kind: "lease", machineUid: uid });
  return found;
}

export function reportInquiry(state: RepairContext, inquiry: Inquiry, answer: InquiryAnswer): void {
  const machine = state.machines.get(inquiry.machineUid);
  if (machine === undefined || answer.kind === "unchanged") return;
  state.work.reconsider(machine);
  if (answer.kind === "leaseFree") return remember(machine, "leaseHolder", undefined);
  const repair = state.repairs.get(machine.uid);
  const run = repair?.runs.at(-1);
  // The repair may have moved on, or deleted the request itself, while that was being read.
  if (repair === undefined || run === undefined || !equal(requestInquiry(repair), inquiry)) return;
  // Kubernetes deletes a request with the Machine that owns it.
  if (machine.observation.machine.deletingSince !== null) return;
  const step = stepText(run.step);
  if (answer.kind === "finished") {
    // The last step keeps the rest of its time, in which the Machine may recover.
    if (nextStep(repair) !== undefined) endStep(state, repair, "finished", `The step ${step} has finished.`);
  } else if (answer.kind === "requestFailed") {
    endStep(state, repair, "failed", sentence(`The remediator of ${step} reports failure: ${answer.message}`));
  } else if (run.remade) {
    withdraw(state, repair, "FAILED", `Someone else has deleted the request of ${step} twice, so no more is tried.`);
  } else {
    const message = `Someone else has deleted the request of ${step}, so it is made once more.`;
    const remade = amendRun(state, repair, { writtenAt: null, remade: true });
    announce(state, remade, "REMEDIATION_UPDATED", "WARNING", message);
  }
}

/** Nobody looks at a lease while no repair is wanted, so what is known of it would go stale. */
export function forgetUnneededLease(state: ClusterReader, machine: Tracked): void {
  if (machine.memory.leaseHolder === undefined || machine.memory.condemnedAt !== undefined) return;
  if (!state.repairs.has(machine.uid)) remember(machine, "leaseHolder", undefined);
}

function requestInquiry({ id, machineUid, runs, memory, pendingWrite }: Remediation): Inquiry | null {
  const run = runs.at(-1);
  if (run === undefined || !traitsOf(run.step).polled || run.writtenAt === null || run.end !== undefined) return null;
  if (pendingWrite !== null || memory?.ending !== undefined || memory?.ownerActedAt !== undefined) return null;
  return { kind: "request", machineUid, remediationId: id, step: run.step, writtenAt: run.writtenAt };
}

/** A remediator that gives up hands the Machine to its owner. If that owner will not act, the step is over. */
export function noteRemediatorGaveUp(state: RepairContext, repair: Remediation, machine: Tracked): Remediation {
  const { handOver } = machine.observation.machine;
  if (!handOver?.ours || handOver.progress !== "refused" || requestInquiry(repair) === null) return repair;
  return endStep(state, repair, "failed", sentence(`The remediator has given up. ${handOver.message}`));
}
