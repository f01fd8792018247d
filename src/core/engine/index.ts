import { equal } from "../equal.ts";
import type { Instant } from "../model/basics.ts";
import type { ClusterEngine, EngineOptions } from "../model/engine.ts";
import type { ClusterRecord, Counts, MachineRecord, Remembered } from "../model/record.ts";
import { holdAlert } from "./hold-alerts.ts";
import { addMachine, see, setRules } from "./observing.ts";
import { advance, forgetBudgetHolds, hasWork, settle } from "./pass.ts";
import { count, publish } from "./publishing.ts";
import { obey } from "./repair/directives.ts";
import { index } from "./repair/record.ts";
import { authorize, dueWrites, reportWrite } from "./repair/writes.ts";
import { ClusterState } from "./state.ts";
import { track } from "./tracked.ts";

export function createEngine(options: EngineOptions): ClusterEngine {
  const state = new ClusterState(options);
  restore(state, options.remembered);
  return engineOver(state, options.remembered.cluster);
}

function engineOver(state: ClusterState, stored: ClusterRecord | null): ClusterEngine {
  let drained = stored;
  /** Time never runs backwards here, even if the caller's clock is stepped. */
  const at = (now: Instant): ClusterState => {
    if (now > state.now) state.now = now;
    return state;
  };
  return {
    see: (change, now) => see(at(now), change),
    setRules: (rules, now) => setRules(at(now), rules),
    direct: (directive, now) => obey(at(now), directive),
    budgetsChanged: () => forgetBudgetHolds(state),
    advance: (now) => advance(at(now)),
    settle: (answers, now) => settle(at(now), answers),
    drain() {
      publish(state);
      const { counts } = state;
      const recounted = !equal(counts, state.cluster.counts);
      if (recounted) state.cluster = withCounts(state.cluster, counts);
      const changed = recounted || !equal(drained, state.cluster);
      drained = state.cluster;
      return state.journal.drain(changed ? drained : null);
    },
    nextDueAt: () => (hasWork(state) && Number.isFinite(state.now) ? state.now : state.schedule.nextAt()),
    dueWrites: (now) => dueWrites(at(now)),
    authorize: (remediationId, now) => authorize(at(now), remediationId),
    reportWrite: (order, result, now) => reportWrite(at(now), order, result),
    hasMarks: () =>
      [...state.repairs.values()].some(
        ({ machineUid, startedAt, memory }) =>
          startedAt !== null && memory?.ownerActedAt === undefined && state.machines.has(machineUid),
      ),
    *machines(): Iterable<MachineRecord> {
      publish(state);
      for (const { record } of state.machines.values()) if (record !== null) yield record;
    },
  };
}

/** Written out because this runs on most changes, and spreading a record that was itself spread is slow. */
function withCounts(cluster: ClusterRecord, { byState, ready, held }: Counts): ClusterRecord {
  const { view, facts, problems, outages, judgedWith, memory } = cluster;
  return { view, facts, problems, outages, counts: { byState: { ...byState }, ready, held }, judgedWith, memory };
}

function restore(state: ClusterState, { machines, remediations }: Remembered): void {
  for (const record of machines) {
    const machine = track(record.observation, record);
    addMachine(state, machine);
    if (record.memory.arrivedAt !== undefined) state.arrivals.set(machine, record.memory.arrivedAt);
    count(state.counts, record, 1);
    if (record.memory.alert?.raised) holdAlert(state, record.memory.alert.key);
  }
  for (const repair of remediations) {
    index(state, repair);
    state.toFollow.add(repair.machineUid);
  }
}
