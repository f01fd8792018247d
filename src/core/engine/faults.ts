// Keeps the record of faults in step with what is judged and decided.
import { applyBrakes } from "../brakes/index.ts";
import { equal } from "../equal.ts";
import { withBlame } from "../faults/failures.ts";
import {
  endedWithMachine,
  type FaultSighting,
  followVerdict,
  hasFindings,
  holdsIn,
  withHolds,
  withRepair,
} from "../faults/follow.ts";
import { hostOf } from "../faults/hosts.ts";
import { placeOf } from "../faults/place.ts";
import { factorsOf } from "../incidents/factors.ts";
import { judge } from "../judge/judge.ts";
import { lifecycleOf } from "../judge/lifecycle.ts";
import type { Instant } from "../model/basics.ts";
import { type Fault, faultKey } from "../model/fault.ts";
import type { NodeFacts } from "../model/facts.ts";
import type { HoldCode } from "../model/verdict.ts";
import { failuresOf, offenderOf } from "./repair/repeats.ts";
import { situationOf } from "./situation.ts";
import type { ClusterReader, ClusterState, FaultContext } from "./state.ts";
import { type Tracked, zoneOf } from "./tracked.ts";

export function hostOfNode(state: ClusterReader, node: NodeFacts): string | null {
  return hostOf(node, state.faults.nodesLike(node));
}

/** Call it once the Machine is judged and outages are reviewed, since its steps may depend on its host's failures. */
export function noteVerdict(state: FaultContext, machine: Tracked): void {
  follow(state, machine, machine.verdict, machine.record?.verdict ?? null, state.now);
}

/** For a sighting that the next is about to replace before it was judged, so that batching hides no short fault. */
export function noteUnjudged(state: FaultContext, machine: Tracked): void {
  const { freshFacts: facts, now } = state;
  if (facts === null) return;
  const { verdict } = judge(state.planOf(machine), { ...machine, facts, now });
  follow(state, machine, verdict, machine.record?.verdict ?? null, now);
}

/** A verdict that was stored before faults were may show one that has no record. */
export function restoreFaults(state: ClusterState, faults: readonly Fault[]): void {
  for (const fault of faults) {
    state.faults.put(fault);
    if (fault.endedAt === null && !state.machines.has(fault.machineUid)) state.faults.departed.add(fault.machineUid);
  }
  for (const machine of state.machines.values()) {
    const { verdict } = machine;
    if (!hasFindings(verdict) || state.faults.openOn(machine.uid).length > 0) continue;
    follow(
      state,
      machine,
      verdict,
      { state: "UNKNOWN", sinceAt: machine.observation.machine.createdAt },
      verdict.sinceAt,
    );
  }
}

function follow(
  state: FaultContext,
  machine: Tracked,
  verdict: FaultSighting["verdict"],
  previous: FaultSighting["previous"],
  at: Instant,
): void {
  // Only a replay gives a replacement the UID of the Machine before it.
  if (state.faults.departed.has(machine.uid)) endDeparted(state, machine.uid);
  const open = state.faults.openOn(machine.uid);
  if (open.length === 0 && !hasFindings(verdict)) return;
  const { observation, memory } = machine;
  const { node } = observation;
  const { phase } = lifecycleOf(observation, memory);
  const place: FaultSighting["place"] = () => {
    const host = node.kind === "present" ? hostOfNode(state, node.facts) : (memory.host ?? null);
    return placeOf(observation, state.rules.labels, state.cohorts.traitsOf(machine), host);
  };
  const underRepair = startedRepairId(state, machine.uid) !== null;
  const faults = followVerdict(open, { at, observation, verdict, previous, phase, underRepair, place });
  for (const [index, fault] of faults.entries()) save(state, blamed(state, machine, fault, open[index]), open[index]);
}

export function noteDecision(state: FaultContext, machine: Tracked): void {
  const open = state.faults.openOn(machine.uid);
  if (open.length === 0) return;
  const repairId = startedRepairId(state, machine.uid);
  const holds = holdsOn(state, machine);
  for (const before of open) {
    const held = holds === null ? before : withHolds(before, holds);
    save(state, blamed(state, machine, repairId === null ? held : withRepair(held, repairId), before), before);
  }
}

/** Our brakes cannot stop the cluster's own check, but they are asked all the same, for the report of a trial. */
function holdsOn(state: ClusterReader, machine: Tracked): HoldCode[] | null {
  const { decision, observation } = machine;
  if (state.freshFacts === null || observation.machine.deletingSince !== null) return null;
  if (decision.action !== "DEFER") return holdsIn(decision);
  return applyBrakes(situationOf(state, machine, { action: "Replace" }), "start").map(({ code }) => code);
}

function blamed(state: ClusterReader, machine: Tracked, fault: Fault, before: Fault | undefined): Fault {
  return withBlame(fault, before, {
    phase: lifecycleOf(machine.observation, machine.memory).phase,
    sharedSinceAt: sharedSinceAt(state, machine),
    repairId: startedRepairId(state, machine.uid),
    others: state.faults.ofHost(fault.host),
  });
}

/** Whether or not the Machine's policy lets them hold its repair. */
function sharedSinceAt(state: ClusterReader, machine: Tracked): Instant | null {
  const { outages = [] } = state.cluster.memory;
  const { incidents = [] } = state.rules;
  if (outages.length + incidents.length === 0) return null;
  const factors = factorsOf(state.cohorts.traitsOf(machine));
  const starts = [
    ...outages.filter(({ zone }) => zone === null || zone === zoneOf(machine)).map(({ sinceAt }) => sinceAt),
    ...incidents.filter(({ factor }) => factors.includes(factor)).map(({ startedAt }) => startedAt),
  ];
  return starts.length === 0 ? null : Math.min(...starts);
}

/** A Machine that we replace is lost until its replacement serves, so its faults end when its repair closes. */
export function noteGone(state: FaultContext, uid: string): void {
  if (state.faults.openOn(uid).length > 0) state.faults.departed.add(uid);
}

export function reviewDeparted(state: FaultContext): void {
  for (const uid of state.faults.departed) if (startedRepairId(state, uid) === null) endDeparted(state, uid);
}

function endDeparted(state: FaultContext, uid: string): void {
  state.faults.departed.delete(uid);
  const open = state.faults.openOn(uid);
  const replaced = open.some(({ repairIds }) =>
    repairIds.some((id) => state.journal.remediations.get(id)?.state === "REPLACED"),
  );
  for (const fault of open) save(state, endedWithMachine(fault, state.now, replaced), fault);
}

function startedRepairId(state: ClusterReader, uid: string): string | null {
  const repair = state.repairs.get(uid);
  return repair === undefined || repair.startedAt === null ? null : repair.id;
}

/** Returns whether its host was a repeat offender. */
export function forgiveHost(state: FaultContext, machine: Tracked): boolean {
  if (offenderOf(state, machine) === null) return false;
  for (const fault of failuresOf(state, machine)) save(state, { ...fault, forgiven: true }, fault);
  return true;
}

function save(state: FaultContext, fault: Fault, before: Fault | undefined): void {
  if (equal(before, fault)) return;
  state.faults.put(fault);
  if (!state.skipHistory) state.journal.faults.set(faultKey(fault), fault);
}
