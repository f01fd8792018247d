import { sumCounts } from "../counts.ts";
import { createPlanner, type Plan, type Planner } from "../judge/plan.ts";
import type { Instant } from "../model/basics.ts";
import type { EngineOptions } from "../model/engine.ts";
import { type EventFields, fleetEvent } from "../model/event.ts";
import type { ClusterFacts } from "../model/facts.ts";
import type { ClusterMemory } from "../model/memory.ts";
import type { ClusterRecord, Counts, FormerMachine } from "../model/record.ts";
import type { ClusterRules } from "../model/rules.ts";
import type { Hold } from "../model/verdict.ts";
import { DEFAULT_SETTINGS } from "../policy/settings.ts";
import { Cohorts } from "./census.ts";
import { CoverageTally } from "./coverage-tally.ts";
import { FaultLedger } from "./fault-ledger.ts";
import { Journal } from "./journal.ts";
import { Occupancy } from "./occupancy.ts";
import { OpenRepairs, type Repairs } from "./open-repairs.ts";
import { PendingWork } from "./pending-work.ts";
import { Schedule } from "./schedule.ts";
import type { Signals } from "./signals.ts";
import { Tallies } from "./tallies.ts";
import type { Tracked } from "./tracked.ts";

/** The schedule's key for work that belongs to no one Machine. */
export const CLUSTER_ALARM = "";

const NO_PLAN: Plan = {
  checks: [],
  policies: [],
  settings: DEFAULT_SETTINGS,
  standby: [],
  locks: [],
  lockedTriggers: [],
};

/** For code that answers a question about the cluster, and changes nothing. */
export interface ClusterReader extends Readonly<Pick<ClusterState, Readable>> {
  readonly machines: ReadonlyMap<string, Tracked>;
  readonly joining: ReadonlySet<Tracked>;
  readonly repairs: Omit<Repairs, "put" | "unanswered">;
  readonly occupancy: Pick<Occupancy, "count" | "has" | "controlPlane">;
  readonly tallies: Pick<Tallies, "scopes" | "workers" | "poolSizes" | "blocked">;
  readonly faults: Pick<FaultLedger, "openOn" | "ofHost" | "nodesLike">;
  readonly cohorts: Pick<Cohorts, "list" | "traitsOf">;
}
type Readable = "clusterId" | "clusterName" | "now" | "rules" | "cluster" | "freshFacts" | "budgetHolds" | "planOf";

/** For code that also queues work, sets alarms, emits events or changes what is remembered of the cluster. */
export type ClusterContext = ClusterReader & Pick<ClusterState, "work" | "schedule" | "emit" | "alertKey" | "remember">;

/** For code that also opens, changes or closes repairs. */
export type RepairContext = ClusterContext & Pick<ClusterState, "repairs" | "occupancy" | "journal" | "newId">;

/** For code that records faults. */
export type FaultContext = ClusterReader & Pick<ClusterState, "faults" | "journal" | "skipHistory">;

/** All that an engine holds. Once restored, a field whose comment names a file is changed only through that file. */
export class ClusterState {
  readonly clusterId: number;
  readonly clusterName: string;
  readonly newId: () => string;
  readonly skipHistory: boolean;
  /** observing.ts: its mode, labels, policies, operator holds and incidents. */
  rules: ClusterRules;
  /** index.ts: the latest time that a caller gave. */
  now: Instant = -Infinity;
  /** Replaced, never changed in place. Its `counts` lag behind `counts` until a drain. */
  cluster: ClusterRecord;
  /** publishing.ts: the Machines in each state. */
  readonly counts: Counts = sumCounts([]);
  /** observing.ts, which also drops a Machine that has gone from every index. */
  readonly machines = new Map<string, Tracked>();
  /** judging.ts: new Machines that have neither come up nor been condemned. */
  readonly joining = new Set<Tracked>();
  /** repair/replacement.ts: Machines that have just appeared, and when. They may be replacements. */
  readonly arrivals = new Map<Tracked, Instant>();
  /** namesakes.ts: Machines that have gone, by name, oldest first. */
  readonly former: Map<string, FormerMachine>;
  /** pass.ts: the budgets' last refusal. They select by cluster, so it answers for every Machine here. */
  budgetHolds: Hold[] = [];
  /** hold-alerts.ts: how many Machines keep each alert raised. */
  readonly alertHolders = new Map<string, number>();

  /** observing.ts. Null where facts come with their alerts, as in a preview or a replay. */
  signals: Signals | null = null;

  readonly repairs: Repairs = new OpenRepairs();
  readonly work = new PendingWork(this.machines, this.repairs);
  readonly occupancy = new Occupancy(this.machines, this.repairs);
  readonly tallies = new Tallies();
  readonly cohorts = new Cohorts();
  readonly faults = new FaultLedger();
  readonly coverage = new CoverageTally();
  readonly schedule = new Schedule();
  readonly journal = new Journal();

  #planner: Planner | null = null;

  constructor({ clusterId, clusterName, newId, rules, remembered, skipHistory = false }: EngineOptions) {
    this.clusterId = clusterId;
    this.clusterName = clusterName;
    this.newId = newId;
    this.skipHistory = skipHistory;
    this.rules = rules;
    this.former = new Map(remembered.former?.map((machine) => [machine.name, machine]));
    this.cluster = remembered.cluster ?? {
      view: { kind: "connecting" },
      facts: null,
      problems: [],
      outages: [],
      counts: sumCounts([]),
      judgedWith: {},
      memory: {},
    };
  }

  /** The cluster's facts while our view is fresh, else null. */
  get freshFacts(): ClusterFacts | null {
    return this.cluster.view.kind === "fresh" ? this.cluster.facts : null;
  }

  update(fields: Partial<ClusterRecord>): void {
    this.cluster = { ...this.cluster, ...fields };
  }

  remember(fields: ClusterMemory): void {
    this.update({ memory: { ...this.cluster.memory, ...fields } });
  }

  planOf(machine: Tracked): Plan {
    if (machine.plan !== null) return machine.plan;
    const { facts } = this.cluster;
    if (facts === null) return NO_PLAN;
    this.#planner ??= createPlanner(this.rules.policies, this.rules.labels, facts);
    machine.plan = this.#planner.planFor(machine.observation.machine);
    return machine.plan;
  }

  replan(): void {
    this.#planner = null;
    for (const machine of this.machines.values()) {
      machine.plan = null;
      machine.timed = false;
    }
    this.work.touchAll();
  }

  emit(fields: EventFields): void {
    this.journal.events.push(fleetEvent(this.now, { ...fields, clusterId: this.clusterId }));
  }

  alertKey(...parts: string[]): string {
    return ["cluster", this.clusterId, ...parts].join("/");
  }
}
