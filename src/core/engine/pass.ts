import { takeAll } from "../lists.ts";
import type { Claim, ClaimAnswer } from "../model/budget.ts";
import { noteBudgetWait } from "./budget-waiting.ts";
import { reviewCluster } from "./cluster-review.ts";
import { decide } from "./deciding.ts";
import { noteVerdict } from "./faults.ts";
import { reviewIncidents } from "./incidents.ts";
import { judgeMachine } from "./judging.ts";
import { CONTROL_PLANE_GROUP, controllersGroup, PROBE_GROUP } from "./occupancy.ts";
import { inheritFromNamesake } from "./namesakes.ts";
import { reviewOutages } from "./outages.ts";
import { announceVerdict, publish } from "./publishing.ts";
import { follow } from "./repair/following.ts";
import { forgetUnneededLease } from "./repair/inquiries.ts";
import { start } from "./repair/opening.ts";
import { pairArrivals } from "./repair/replacement.ts";
import { withdrawStrayHandOver } from "./repair/stray-hand-overs.ts";
import { CLUSTER_ALARM, type ClusterReader, type ClusterState, type RepairContext } from "./state.ts";
import { poolOf, type Tracked } from "./tracked.ts";

// One pass: judge what changed, review what the tallies say, follow open repairs, then decide on new ones.

export function advance(state: ClusterState): Claim[] {
  releaseClaims(state);
  publish(state);
  for (const key of state.schedule.takeDue(state.now)) {
    if (key === CLUSTER_ALARM) state.work.clusterDirty = true;
    else state.work.touch(key);
  }
  if (state.budgetHolds.some(({ untilAt }) => untilAt !== null && untilAt <= state.now)) forgetBudgetHolds(state);
  judgeAll(state);
  followAll(state);
  const claims = decideAll(state, true);
  // Decisions made while slots are only reserved may not stand, so they wait for the answers.
  if (claims.length === 0) publish(state);
  return claims;
}

export function settle(state: ClusterState, answers: ClaimAnswer[]): void {
  if (state.occupancy.claims.size === 0) return;
  for (const { clusterId, machineUid, holds } of answers) {
    const claim = state.occupancy.claims.get(machineUid);
    const machine = state.machines.get(machineUid);
    if (clusterId !== state.clusterId || claim === undefined || machine === undefined) continue;
    if (holds.length === 0) {
      start(state, machine, claim.probe);
      state.occupancy.setClaim(machineUid, null);
    } else {
      state.budgetHolds = holds;
    }
  }
  if (state.occupancy.claims.size > 0) state.work.reconsiderWaiting();
  releaseClaims(state);
  followAll(state);
  decideAll(state, false);
  publish(state);
}

export function forgetBudgetHolds(state: ClusterState): void {
  if (state.budgetHolds.length === 0) return;
  state.budgetHolds = [];
  state.work.reconsiderWaiting();
}

export function hasWork(state: RepairContext): boolean {
  const queued =
    state.work.toJudge.size + state.work.toFollow.size + state.work.toDecide.size + state.occupancy.claims.size > 0;
  const shared = state.occupancy.changed.size > 0 || (state.work.outagesDirty && state.freshFacts !== null);
  return queued || shared || state.work.clusterDirty;
}

function releaseClaims(state: RepairContext): void {
  for (const uid of state.occupancy.claims.keys()) {
    state.occupancy.setClaim(uid, null);
    const machine = state.machines.get(uid);
    if (machine !== undefined) state.work.toDecide.add(machine);
  }
}

function judgeAll(state: ClusterState): void {
  reviewCluster(state);
  const judged = new Set<Tracked>();
  // The end of an outage restarts timeouts, so some Machines are judged twice. Only the last verdict is announced.
  do {
    for (const machine of takeAll(state.work.toJudge)) {
      inheritFromNamesake(state, machine);
      judgeMachine(state, machine);
      machine.unjudged = false;
      judged.add(machine);
    }
    reviewIncidents(state);
    reviewOutages(state);
  } while (state.work.toJudge.size > 0);
  for (const machine of judged) {
    noteVerdict(state, machine);
    if (!state.skipHistory) announceVerdict(state, machine);
  }
  if (state.tallies.reviewTriggers()) state.work.reconsiderWaiting();
}

function followAll(state: ClusterState): void {
  do {
    for (const uid of state.work.toFollow) {
      state.work.toFollow.delete(uid);
      const before = state.repairs.get(uid);
      if (before !== undefined) follow(state, before);
      const notBeforeAt = state.repairs.get(uid)?.pendingWrite?.notBeforeAt;
      if (notBeforeAt !== undefined && notBeforeAt > state.now) state.schedule.wake(uid, notBeforeAt);
      // A new step has deadlines of its own.
      if (before !== undefined && (state.repairs.get(uid) ?? before).runs.length !== before.runs.length)
        state.work.toFollow.add(uid);
    }
    pairArrivals(state);
    reconsiderGroups(state);
  } while (state.work.toFollow.size > 0);
}

function reconsiderGroups(state: ClusterState): void {
  const { changed } = state.occupancy;
  if (changed.size === 0) return;
  for (const machine of state.work.waiting) {
    const inControlPlane = changed.has(CONTROL_PLANE_GROUP) && state.occupancy.controlPlane.has(machine);
    if (inControlPlane || changed.has(PROBE_GROUP) || slotsMatter(state, machine)) state.work.reconsider(machine);
  }
  changed.clear();
}

/** Whether its pool's slots have changed in a way that bears on it. A started repair yields only to the controller. */
function slotsMatter({ occupancy, repairs }: ClusterState, machine: Tracked): boolean {
  const pool = poolOf(machine);
  if (!occupancy.changed.has(pool)) return false;
  if ((repairs.get(machine.uid)?.startedAt ?? null) === null) return true;
  return occupancy.changed.has(controllersGroup(pool)) || occupancy.count(controllersGroup(pool), []) > 0;
}

/** Where claims cannot be put, a Machine that is cleared stays queued for the next pass. */
function decideAll(state: ClusterState, claiming: boolean): Claim[] {
  const claims: Claim[] = [];
  const queue = takeAll(state.work.toDecide);
  if (queue.length > 1) queue.sort((a, b) => precedence(state, a, b));
  for (const machine of queue) {
    withdrawStrayHandOver(state, machine);
    const cleared = decide(state, machine);
    noteBudgetWait(state, machine);
    forgetUnneededLease(state, machine);
    // A proposal made just now has queued the Machine again, although its decision is already up to date.
    if (cleared === null || claiming) state.work.toDecide.delete(machine);
    else state.work.toDecide.add(machine);
    if (cleared === null || !claiming) continue;
    claims.push(cleared.claim);
    state.occupancy.setClaim(machine.uid, { probe: cleared.probe });
  }
  return claims;
}

/** Scarce slots and budget go to the control plane first, then to whoever has waited longest. */
function precedence(state: ClusterReader, a: Tracked, b: Tracked): number {
  const [sinceA, sinceB] = [a.memory.condemnedAt ?? 0, b.memory.condemnedAt ?? 0];
  if (sinceA === 0 || sinceB === 0) return sinceA - sinceB;
  const byRole = Number(state.occupancy.controlPlane.has(b)) - Number(state.occupancy.controlPlane.has(a));
  return byRole || sinceA - sinceB || (a.observation.machine.name < b.observation.machine.name ? -1 : 1);
}
