import { coverageKindOf } from "../coverage.ts";
import { equal } from "../equal.ts";
import { takeAll } from "../lists.ts";
import type { Counts, MachineRecord } from "../model/record.ts";
import type { Decision, Verdict } from "../model/verdict.ts";
import { reviewCoverage } from "./coverage-alert.ts";
import { noteDecision, noteGone, reviewDeparted } from "./faults.ts";
import { finalVerdict } from "./final-verdict.ts";
import { dropAlert } from "./hold-alerts.ts";
import type { ClusterState, RepairContext } from "./state.ts";
import { remember, type Tracked } from "./tracked.ts";

// Turns what was judged and decided into records, history and events.

export function announceVerdict(state: RepairContext, machine: Tracked): void {
  const { uid, verdict } = machine;
  const before = machine.record?.verdict;
  if (before !== undefined && sameOutcome(before, verdict)) return;
  state.journal.history.push({ at: state.now, kind: "VERDICT", machineUid: uid, data: verdict });
  if (before?.state === verdict.state && before.reason === verdict.reason) return;
  const { name, deletingSince } = machine.observation.machine;
  state.emit({
    type: "VERDICT_CHANGED",
    severity: verdict.state === "UNHEALTHY" && deletingSince === null ? "WARNING" : "INFO",
    message: `${name} is ${verdict.state}. ${verdict.message}`,
    machine: { uid, name },
    details: { from: before?.state ?? null, to: verdict.state, reason: verdict.reason },
  });
}

export function publish(state: ClusterState): void {
  reviewDeparted(state);
  for (const machine of takeAll(state.work.toPublish)) {
    noteDecision(state, machine);
    const { record: before, observation, verdict, readiness, memory } = machine;
    if (before !== null && equal(before.decision, machine.decision)) machine.decision = before.decision;
    else if (!state.skipHistory) announceDecision(state, machine, before?.decision);
    const { decision } = machine;
    const record = { observation, verdict, readiness, decision, memory, goneAt: null };
    if (before !== null && sameRecord(before, record)) continue;
    recount(state, before, record);
    machine.record = record;
    state.journal.machines.set(machine.uid, record);
  }
  reviewCoverage(state);
}

export function publishGone(state: ClusterState, machine: Tracked): void {
  dropAlert(state, machine);
  noteGone(state, machine.uid);
  const verdict = finalVerdict(state, machine);
  remember(machine, "finalVerdict", undefined);
  const { record, observation, readiness, decision, memory } = machine;
  recount(state, record, null);
  state.journal.machines.set(machine.uid, { observation, verdict, readiness, decision, memory, goneAt: state.now });
}

export function recount(state: ClusterState, before: MachineRecord | null, after: MachineRecord | null): void {
  if (before !== null) addToCounts(state.counts, before, -1);
  if (after !== null) addToCounts(state.counts, after, 1);
  state.coverage.replace(before, after);
}

function addToCounts(counts: Counts, record: MachineRecord, sign: 1 | -1): void {
  const { verdict, readiness, decision } = record;
  counts.byCoverage[coverageKindOf(record)] += sign;
  counts.byState[verdict.state] += sign;
  if (readiness.status === "True") counts.ready += sign;
  if (decision.action === "HOLD") counts.held += sign;
}

function sameRecord(a: MachineRecord, b: MachineRecord): boolean {
  const sameAnswers = a.verdict === b.verdict && a.readiness === b.readiness && a.decision === b.decision;
  return sameAnswers && a.observation === b.observation && equal(a.memory, b.memory);
}

/** Wording aside: a condition's new message is in the history of facts already. */
function sameOutcome(a: Verdict, b: Verdict): boolean {
  if (a === b) return true;
  if (a.state !== b.state || a.reason !== b.reason || a.deadlineAt !== b.deadlineAt) return false;
  return (
    a.checks.length === b.checks.length &&
    a.checks.every(
      (check, index) => check.state === b.checks[index]?.state && equal(check.source, b.checks[index].source),
    )
  );
}

function announceDecision(state: RepairContext, machine: Tracked, before: Decision | undefined): void {
  const { uid, decision } = machine;
  const from = before?.action ?? "NONE";
  // Where nothing was wanted before or after, the verdict tells the whole story.
  if (from === "NONE" && decision.action === "NONE") return;
  state.journal.history.push({ at: state.now, kind: "DECISION", machineUid: uid, data: decision });
  const holds = decision.holds.map(({ code }) => code);
  if (from === decision.action && holds.join() === before?.holds.map(({ code }) => code).join()) return;
  const { name } = machine.observation.machine;
  state.emit({
    type: "DECISION_CHANGED",
    severity: "INFO",
    message: `${name}: ${decision.message}`,
    machine: { uid, name },
    remediationId: decision.remediationId,
    details: { from, to: decision.action, holds },
  });
}
