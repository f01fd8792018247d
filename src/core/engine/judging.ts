import { waitsForBatch } from "../brakes/lifecycle.ts";
import { equal } from "../equal.ts";
import { isCondemned, isSound, judge, judgeStale } from "../judge/judge.ts";
import { type LifecyclePhase, PHASES } from "../judge/lifecycle.ts";
import { isNodeReady } from "../judge/match.ts";
import { onOurClock } from "../judge/node-clock.ts";
import type { Check, Plan } from "../judge/plan.ts";
import { isNodeless, quorumsOf } from "../judge/quorum.ts";
import { readinessOf, STALE_READINESS } from "../judge/readiness.ts";
import { updateTimers } from "../judge/timers.ts";
import type { Instant } from "../model/basics.ts";
import type { Observation } from "../model/facts.ts";
import { RULE_KINDS } from "../rules/index.ts";
import { effectiveLifecycle, restartTimeouts, updateExpiresAt } from "./lifecycle.ts";
import type { ClusterContext, ClusterReader, ClusterState } from "./state.ts";
import type { Contribution } from "./tallies.ts";
import { thresholdOf } from "./thresholds.ts";
import { isServing, ownVerdicts, poolOf, remember, type Tracked, zoneOf } from "./tracked.ts";

const OUTAGE_KINDS = new Set<string>(RULE_KINDS.filter((each) => each.countsInOutage).map(({ kind }) => kind));
const NO_RULES: string[] = [];

/** Timers follow each sighting rather than each judging, so that batching cannot hide a short recovery. */
export function refreshTimers(
  state: ClusterReader,
  machine: Tracked,
  previous: Observation | null,
  gapFromAt: Instant | null,
): void {
  if (state.freshFacts === null) return;
  const observation = onOurClock(machine.observation, machine.memory.restamped);
  const sighting = { observation, previous, gapFromAt, now: state.now };
  remember(machine, "timers", updateTimers(state.planOf(machine), machine.memory.timers, sighting));
  machine.timed = true;
}

export function judgeMachine(state: ClusterState, machine: Tracked): void {
  const { now, freshFacts: facts } = state;
  const { uid, observation } = machine;
  const plan = state.planOf(machine);
  if (!machine.timed) refreshTimers(state, machine, observation, null);
  const judgement =
    facts === null ? judgeStale(plan) : judge(plan, { observation, facts, memory: machine.memory, now });
  const published = machine.record?.verdict;
  const { state: headline, reason, message, deadlineAt, checks } = judgement.verdict;
  const sinceAt = published?.state === headline ? published.sinceAt : now;
  const verdict = { state: headline, reason, message, sinceAt, deadlineAt, checks };
  machine.verdict = published?.state === headline && equal(published, verdict) ? published : verdict;
  const readiness = facts === null ? STALE_READINESS : readinessOf(observation);
  if (machine.readiness.message !== readiness.message) machine.readiness = readiness;
  if (facts !== null) updateMemory(state, machine);

  if (judgement.changesAt === null && !state.repairs.has(uid)) state.schedule.cancel(uid);
  state.schedule.wake(uid, judgement.changesAt);
  state.schedule.wake(uid, updateExpiresAt(state, machine));
  const member = quorumsOf(observation, machine.memory.quorums).length > 0;
  state.occupancy.setInControlPlane(machine, member);
  const { phase } = effectiveLifecycle(state, machine);
  if (phase === "JOINING" && headline !== "UNHEALTHY") state.joining.add(machine);
  else if (state.joining.delete(machine) || (phase !== "JOINING" && waitsForBatch(machine.decision)))
    reconsiderBatch(state, phase === "IN_SERVICE" && isNodeReady(observation.node));
  setContribution(state, machine, state.tallies.share(contributionOf(machine, plan, phase, !member)));
  state.occupancy.update(uid);
  state.work.reconsider(machine);
  const predecessor = state.repairs.predecessors.get(uid);
  if (predecessor !== undefined) state.work.toFollow.add(predecessor);
}

/** If one of a batch comes up, what kept them all down has probably been mended, as when an outage ends. */
function reconsiderBatch(state: ClusterContext, cameUp: boolean): void {
  const held = [...state.work.waiting].filter(({ decision }) => waitsForBatch(decision));
  if (held.length === 0) return;
  for (const other of cameUp ? [...held, ...state.joining] : held) {
    if (!cameUp) state.work.reconsider(other);
    else if (other.memory.booting) restartTimeouts(state, other);
  }
}

export function setContribution(state: ClusterState, machine: Tracked, contribution: Contribution | null): void {
  const { contribution: before, cohort } = machine;
  machine.contribution = contribution;
  state.cohorts.count(machine);
  if (machine.cohort !== cohort) state.work.outagesDirty = true;
  if (before === contribution) return;
  state.tallies.replace(before, contribution);
  state.work.outagesDirty = true;
  if (before?.pool === contribution?.pool) return;
  for (const pool of [before?.pool, contribution?.pool]) if (pool) state.occupancy.changed.add(pool);
}

export function targetKey(check: Check, observation: Observation): string {
  return observation.machine.standIn ? `${check.key}/nodes` : check.key;
}

function updateMemory(state: ClusterContext, machine: Tracked): void {
  const { memory, observation } = machine;
  if (observation.node.kind === "unconfirmed") return;
  const own = ownVerdicts(machine);
  remember(machine, "condemnedAt", own.some(isCondemned) ? (memory.condemnedAt ?? state.now) : undefined);
  if (own.every(({ findings }) => findings.length === 0)) remember(machine, "timedFromAt", undefined);
  const awaitsReplacement = state.cluster.memory.failedProbe?.replacementUid === machine.uid;
  if ((memory.stop === undefined && memory.chain === undefined && !awaitsReplacement) || !isServing(machine)) return;
  if (!state.repairs.has(machine.uid)) remember(machine, "stop", undefined);
  if (memory.chain?.readyAt === null) remember(machine, "chain", { ...memory.chain, readyAt: state.now });
  if (awaitsReplacement) {
    state.remember({ failedProbe: undefined });
    state.work.reconsiderWaiting();
  }
}

function contributionOf(machine: Tracked, plan: Plan, phase: LifecyclePhase, worker: boolean): Contribution {
  const { observation, verdict } = machine;
  const targets: Contribution["targets"] = [];
  [...plan.checks, ...plan.lockedTriggers].forEach((check, index) => {
    // A lock counts the Machine by its governing policy's verdict.
    const result = verdict.checks[index < plan.checks.length ? index : 0];
    if (check.triggerIf === undefined || result === undefined || result.state === "SKIPPED") return;
    targets.push({
      key: targetKey(check, observation),
      triggerIf: check.triggerIf,
      sound: isSound(result, observation),
    });
  });
  const pool = PHASES[phase].countsInPool ? poolOf(machine) : null;
  if (!countsInOutage(machine, phase)) return { targets, pool, node: null };
  const down = !isNodeReady(observation.node);
  const node = {
    zone: zoneOf(machine),
    down,
    gone: observation.node.kind === "deleted",
    worker,
    rules: down || verdict.state === "HEALTHY" ? NO_RULES : matchedRules(machine),
    clusterThreshold: thresholdOf(plan.settings.brakes.clusterOutage),
    zoneThreshold: thresholdOf(plan.settings.brakes.zoneOutage),
  };
  return { targets, pool, node };
}

function countsInOutage({ observation: { machine, node }, verdict }: Tracked, phase: LifecyclePhase): boolean {
  // Neither has a Node that we know to be down.
  if (isNodeless(machine) || (machine.pairingDoubt !== undefined && node.kind !== "present")) return false;
  const counts = PHASES[phase].countsInOutage;
  return counts === "always" || (counts === "onceCondemned" && verdict.checks.some(isCondemned));
}

function matchedRules({ verdict }: Tracked): string[] {
  const rules: string[] = [];
  for (const { findings } of verdict.checks) {
    for (const { kind, alertOnly, rule } of findings)
      if (OUTAGE_KINDS.has(kind) && !alertOnly && !rules.includes(rule)) rules.push(rule);
  }
  return rules;
}
