import { refundsOf } from "../budget/index.ts";
import { sumCounts } from "../counts.ts";
import { equal } from "../equal.ts";
import { earliest } from "../judge/judge.ts";
import type { Instant } from "../model/basics.ts";
import type { Claim, ClaimAnswer } from "../model/budget.ts";
import type { ClusterEngine, EngineOptions } from "../model/engine.ts";
import type { ViewChange } from "../model/facts.ts";
import type { Census } from "../model/incident.ts";
import type { Changes, ClusterRecord, MachineRecord, Remembered } from "../model/record.ts";
import type { Inquiry, InquiryAnswer, Instruction, WriteOrder, WriteResult } from "../model/remediation.ts";
import type { ClusterRules } from "../model/rules.ts";
import type { Signal } from "../model/signal.ts";
import { restoreFaults } from "./faults.ts";
import { addAlertHolder } from "./hold-alerts.ts";
import { censusOf } from "./incidents.ts";
import { addMachine, see, seeDueAlerts, seeSignals, setRules } from "./observing.ts";
import { advance, forgetBudgetHolds, hasWork, settle } from "./pass.ts";
import { publish, recount } from "./publishing.ts";
import { inquiries, reportInquiry } from "./repair/inquiries.ts";
import { applyInstruction } from "./repair/instructions.ts";
import { isUnwritten } from "./repair/step-runs.ts";
import { index } from "./repair/record.ts";
import { authorize, dueWrites, reportWrite } from "./repair/writes.ts";
import { ClusterState } from "./state.ts";
import { track } from "./tracked.ts";

export function createEngine(options: EngineOptions): ClusterEngine {
  return new Engine(options);
}

// A class, not closures: V8 keeps a closure that is a generator, and all that it reaches, until a full collection.
class Engine implements ClusterEngine {
  readonly #state: ClusterState;
  #drained: ClusterRecord | null;

  constructor(options: EngineOptions) {
    this.#state = new ClusterState(options);
    this.#drained = options.remembered.cluster;
    restore(this.#state, options.remembered);
  }

  see(change: ViewChange, now: Instant): void {
    see(this.#at(now), change);
  }

  setRules(rules: ClusterRules, now: Instant): void {
    setRules(this.#at(now), rules);
  }

  seeSignals(signals: readonly Signal[], now: Instant): void {
    seeSignals(this.#at(now), signals);
  }

  instruct(instruction: Instruction, now: Instant): void {
    applyInstruction(this.#at(now), instruction);
  }

  budgetsChanged(): void {
    forgetBudgetHolds(this.#state);
  }

  advance(now: Instant): Claim[] {
    seeDueAlerts(this.#at(now));
    return advance(this.#state);
  }

  settle(answers: ClaimAnswer[], now: Instant): void {
    settle(this.#at(now), answers);
  }

  drain(): Changes | null {
    const state = this.#state;
    publish(state);
    const recounted = !equal(state.counts, state.cluster.counts);
    if (recounted) state.update({ counts: sumCounts([state.counts]) });
    const changed = recounted || !equal(this.#drained, state.cluster);
    this.#drained = state.cluster;
    const changes = state.journal.drain(changed ? state.cluster : null);
    // A refund is committed with these changes, so claims that were refused are worth putting again after them.
    if (changes !== null && refundsOf(changes.remediations).length > 0) forgetBudgetHolds(state);
    return changes;
  }

  takeCensus(): Census | null {
    const state = this.#state;
    if (!state.cohorts.changed) return null;
    state.cohorts.changed = false;
    return censusOf(state);
  }

  nextDueAt(): Instant | null {
    const state = this.#state;
    if (hasWork(state) && Number.isFinite(state.now)) return state.now;
    return earliest(state.schedule.nextAt(), state.signals?.schedule.nextAt() ?? null);
  }

  dueWrites(now: Instant): ReturnType<ClusterEngine["dueWrites"]> {
    return dueWrites(this.#at(now));
  }

  authorize(remediationId: string, now: Instant): WriteOrder | null {
    return authorize(this.#at(now), remediationId);
  }

  reportWrite(order: WriteOrder, result: WriteResult, now: Instant): void {
    reportWrite(this.#at(now), order, result);
  }

  inquiries(): Inquiry[] {
    return inquiries(this.#state);
  }

  reportInquiry(inquiry: Inquiry, answer: InquiryAnswer, now: Instant): void {
    reportInquiry(this.#at(now), inquiry, answer);
  }

  hasMarks(): boolean {
    const { repairs, machines } = this.#state;
    return [...repairs.values()].some(
      ({ machineUid, startedAt, memory }) =>
        startedAt !== null && memory?.ownerActedAt === undefined && machines.has(machineUid),
    );
  }

  machines(): MachineRecord[] {
    publish(this.#state);
    return [...this.#state.machines.values()].map(({ record }) => record).filter((record) => record !== null);
  }

  /** Time never runs backwards here, even if the caller's clock is stepped. */
  #at(now: Instant): ClusterState {
    if (now > this.#state.now) this.#state.now = now;
    return this.#state;
  }
}

function restore(state: ClusterState, { machines, remediations, faults = [] }: Remembered): void {
  for (const record of machines) {
    const machine = track(record.observation, record);
    addMachine(state, machine);
    state.faults.replaceNode(undefined, record.observation.node);
    if (record.memory.arrivedAt !== undefined) state.arrivals.set(machine, record.memory.arrivedAt);
    recount(state, null, record);
    if (record.memory.alert?.raised) addAlertHolder(state, record.memory.alert.key);
  }
  for (const repair of remediations) {
    index(state, repair);
    state.work.toFollow.add(repair.machineUid);
    // The last owner may have sent it, or be frozen and about to.
    const run = repair.runs.at(-1);
    const takenBack = repair.state === "RECOVERING" && repair.memory?.lifted && repair.pendingWrite === null;
    if (run && isUnwritten(repair) && !takenBack) state.repairs.unanswered.set(repair.machineUid, run.step);
  }
  restoreFaults(state, faults);
}
