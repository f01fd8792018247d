import { equal } from "../equal.ts";
import { isNodeReady } from "../judge/match.ts";
import { TRUSTED_GAP_MS } from "../judge/timers.ts";
import type { Instant } from "../model/basics.ts";
import type { ClusterFacts, ObjectProblem, Observation, ViewChange } from "../model/facts.ts";
import type { ClusterRules } from "../model/rules.ts";
import type { Signal } from "../model/signal.ts";
import { traitsOfNode } from "./census.ts";
import { machineChanges, nodeChanges } from "./fact-changes.ts";
import { hostOfNode, noteUnjudged } from "./faults.ts";
import { noteFinalVerdict } from "./final-verdict.ts";
import { refreshTimers, setContribution } from "./judging.ts";
import { noteDeparture } from "./namesakes.ts";
import { noteLifecycle } from "./lifecycle.ts";
import { forgetBudgetHolds } from "./pass.ts";
import { publishGone } from "./publishing.ts";
import { noteArrival } from "./repair/replacement.ts";
import { repeatHandOvers } from "./repair/take-over.ts";
import { Signals } from "./signals.ts";
import type { ClusterState } from "./state.ts";
import { remember, type Tracked, track } from "./tracked.ts";
import { excuseUnseenOutage } from "./unseen-outages.ts";

// Takes in facts and rules: records what differs, keeps the timers, and notes what must be judged again.

export function see(state: ClusterState, change: ViewChange): void {
  switch (change.kind) {
    case "synced":
      return seeAll(state, change.facts, change.observations);
    case "lost":
      return lose(state, change);
    case "cluster":
      if (takeFacts(state, change.facts)) recordCluster(state);
      return;
    case "machine":
      return seeMachine(state, change.observation, null, false);
    case "machineGone": {
      const machine = state.machines.get(change.uid);
      return machine && removeMachine(state, machine);
    }
    case "problems":
      return seeProblems(state, change.problems);
  }
}

export function setRules(state: ClusterState, rules: ClusterRules): void {
  const before = state.rules;
  if (equal(before, rules)) return;
  state.rules = rules;
  const relabelled = !equal(before.labels, rules.labels);
  if (relabelled && state.cluster.view.kind !== "connecting") recordCluster(state);
  if (relabelled || !equal(before.policies, rules.policies)) state.replan();
  if (relabelled || !equal(before.trippedBudgets, rules.trippedBudgets)) forgetBudgetHolds(state);
  if (!equal(before.incidents, rules.incidents)) state.work.clusterDirty = true;
  state.work.reconsiderWaiting();
  for (const uid of state.repairs.keys()) state.work.toFollow.add(uid);
}

export function seeSignals(state: ClusterState, signals: readonly Signal[]): void {
  state.signals ??= new Signals();
  refreshAlerts(state, state.signals.put(signals));
}

/** Applies what the passing of time has done to alerts. */
export function seeDueAlerts(state: ClusterState): void {
  if (state.signals !== null) refreshAlerts(state, state.signals.schedule.takeDue(state.now));
}

/** While the view is stale this can wait, since the listing that ends that has every Machine seen again. */
function refreshAlerts(state: ClusterState, uids: Iterable<string>): void {
  if (state.freshFacts === null) return;
  for (const uid of uids) {
    const machine = state.machines.get(uid);
    if (machine !== undefined) seeMachine(state, machine.observation, null, false);
  }
}

export function addMachine(state: ClusterState, machine: Tracked): void {
  state.machines.set(machine.uid, machine);
  state.work.toJudge.add(machine);
}

function seeAll(state: ClusterState, facts: ClusterFacts, observations: Observation[]): void {
  const { view } = state.cluster;
  const factsChanged = takeFacts(state, facts);
  if (view.kind !== "fresh") {
    state.update({ view: { kind: "fresh", sinceAt: state.now } });
    state.work.touchAll();
  }
  if (factsChanged || view.kind !== "fresh") recordCluster(state);
  const gapFromAt = view.kind === "stale" ? view.sinceAt : null;
  const wasAway = gapFromAt !== null && state.now - gapFromAt >= TRUSTED_GAP_MS;
  if (wasAway && state.signals?.isEmpty === false) state.remember({ gapEndedAt: state.now });
  for (const observation of observations) seeMachine(state, observation, gapFromAt, true);
  if (gapFromAt !== null) excuseUnseenOutage(state);
  const listed = new Set(observations.map(({ machine }) => machine.uid));
  if (listed.size === state.machines.size) return;
  for (const machine of state.machines.values()) if (!listed.has(machine.uid)) removeMachine(state, machine);
}

function lose(state: ClusterState, { reason, sinceAt: lastGoodAt, cause }: ViewChange & { kind: "lost" }): void {
  const { view } = state.cluster;
  if (view.kind === "stale" && view.reason === reason) return;
  const sinceAt = view.kind === "stale" ? view.sinceAt : lastGoodAt;
  state.update({ view: { kind: "stale", reason, sinceAt, ...(cause && { cause }) } });
  // Decisions quote a problem with the clock.
  if (view.kind === "stale" && (cause === "clock" || view.cause === "clock")) state.work.touchAll();
  // A gap is recorded once, however its cause is worded from one attempt to the next.
  if (view.kind === "stale" && view.cause === cause) return;
  recordCluster(state);
  state.work.touchAll();
}

function takeFacts(state: ClusterState, facts: ClusterFacts): boolean {
  if (equal(state.cluster.facts, facts)) return false;
  repeatHandOvers(state, state.cluster.facts, facts);
  state.update({ facts });
  state.replan();
  return true;
}

function recordCluster(state: ClusterState): void {
  const { view, facts } = state.cluster;
  state.cohorts.changed = true;
  const data = { view, facts, labels: state.rules.labels };
  state.journal.history.push({ at: state.now, kind: "CLUSTER", machineUid: null, data });
}

function seeMachine(state: ClusterState, seen: Observation, gapFromAt: Instant | null, listed: boolean): void {
  const observation = state.signals?.addTo(seen, state.cluster.memory.gapEndedAt, state.now) ?? seen;
  const known = state.machines.get(observation.machine.uid);
  const previous = known?.observation ?? null;
  const machine = known ?? track(observation, null);
  const changed = takeObservation(state, machine, previous, observation);
  if (known === undefined) {
    addMachine(state, machine);
    noteArrival(state, machine);
    // A Node that stands alone is never awaited, so one that appears between listings is taken to be new.
    if (observation.machine.standIn && !listed && !isNodeReady(observation.node)) remember(machine, "booting", true);
  }
  if (changed) {
    noteLifecycle(state, machine, previous, gapFromAt);
    machine.unjudged = true;
    state.work.toJudge.add(machine);
  }
  if (changed || gapFromAt !== null) refreshTimers(state, machine, previous, gapFromAt);
}

function takeObservation(
  state: ClusterState,
  machine: Tracked,
  previous: Observation | null,
  next: Observation,
): boolean {
  const { uid: machineUid } = machine;
  const { history } = state.journal;
  const sameMachine = previous !== null && equal(previous.machine, next.machine);
  const sameNode = previous !== null && equal(previous.node, next.node);
  if (machine.unjudged && !(sameMachine && sameNode)) noteUnjudged(state, machine);
  machine.observation = next;
  if (sameMachine && sameNode) {
    // The caller keeps its copy anyway, so ours, which may have been read from the store, can go.
    if (next !== previous && machine.record?.observation === previous)
      machine.record = { ...machine.record, observation: next };
    return false;
  }
  if (!sameMachine) machine.plan = null;
  if (!sameMachine) noteFinalVerdict(state, machine);
  if (!sameMachine && !state.skipHistory) {
    const data = { facts: next.machine, changes: machineChanges(previous?.machine ?? null, next.machine) };
    history.push({ at: state.now, kind: "MACHINE", machineUid, data });
  }
  if (!sameNode && !state.skipHistory) {
    const data = { node: next.node, changes: nodeChanges(previous?.node ?? null, next.node) };
    history.push({ at: state.now, kind: "NODE", machineUid, data });
  }
  if (!sameNode) {
    if (next.node.kind === "present") remember(machine, "nodeTraits", undefined);
    else if (previous?.node.kind === "present") remember(machine, "nodeTraits", traitsOfNode(previous.node.facts));
    if (next.node.kind === "present") remember(machine, "zone", undefined);
    else if (previous?.node.kind === "present") remember(machine, "zone", previous.node.facts.zone ?? undefined);
    if (next.node.kind === "present") remember(machine, "host", undefined);
    else if (previous?.node.kind === "present")
      remember(machine, "host", hostOfNode(state, previous.node.facts) ?? undefined);
    state.faults.replaceNode(previous?.node, next.node);
  }
  return true;
}

function removeMachine(state: ClusterState, machine: Tracked): void {
  const { uid } = machine;
  const facts = machine.observation.machine;
  if (machine.unjudged) noteUnjudged(state, machine);
  state.faults.replaceNode(machine.observation.node, undefined);
  noteDeparture(state, machine);
  state.machines.delete(uid);
  state.work.forget(machine);
  state.arrivals.delete(machine);
  state.signals?.forgetMachine(uid);
  state.joining.delete(machine);
  state.occupancy.setInControlPlane(machine, false);
  state.occupancy.setClaim(uid, null);
  state.schedule.cancel(uid);
  setContribution(state, machine, null);
  state.work.touch(uid);
  const predecessor = state.repairs.predecessors.get(uid);
  if (predecessor !== undefined) state.work.toFollow.add(predecessor);
  const data = { facts: null, changes: machineChanges(facts, null) };
  state.journal.history.push({ at: state.now, kind: "MACHINE", machineUid: uid, data });
  state.emit({
    type: "MACHINE_REMOVED",
    severity: "INFO",
    message: `${facts.name} is gone.`,
    machine: { uid, name: facts.name },
  });
  publishGone(state, machine);
}

function seeProblems(state: ClusterState, problems: ObjectProblem[]): void {
  const before = state.cluster.problems;
  if (equal(before, problems)) return;
  const known = new Set(before.map(({ kind, name }) => `${kind}/${name}`));
  for (const { kind, name, message } of problems) {
    if (known.has(`${kind}/${name}`)) continue;
    const text = `${kind} ${name} cannot be read: ${message}`;
    state.emit({ type: "OBJECT_MALFORMED", severity: "WARNING", message: text, details: { kind, name } });
  }
  state.update({ problems });
}
