import { createPlanner, type Plan, type Planner } from "../judge/plan.ts";
import type { Instant } from "../model/basics.ts";
import type { EngineOptions } from "../model/engine.ts";
import type { FleetEvent } from "../model/event.ts";
import type { ClusterFacts } from "../model/facts.ts";
import type { ClusterMemory } from "../model/memory.ts";
import type { Step } from "../model/policy.ts";
import type { ClusterRecord, Counts, FormerMachine } from "../model/record.ts";
import type { Remediation } from "../model/remediation.ts";
import type { ClusterRules } from "../model/rules.ts";
import type { Hold } from "../model/verdict.ts";
import { DEFAULT_SETTINGS } from "../policy/settings.ts";
import { Cohorts } from "./census.ts";
import { Journal } from "./journal.ts";
import { CONTROL_PLANE_GROUP, controllersGroup, Occupancy, PROBE_GROUP } from "./occupancy.ts";
import { Schedule } from "./schedule.ts";
import { Tallies } from "./tallies.ts";
import { isHandedOverByOthers, poolKey, poolOf, type Tracked } from "./tracked.ts";
import { WorkList } from "./work-list.ts";

/** The schedule's key for work that belongs to no one Machine. */
export const CLUSTER_ALARM = "";

const NO_PLAN: Plan = { checks: [], policies: [], settings: DEFAULT_SETTINGS };

type EventFields = Pick<FleetEvent, "type" | "severity" | "message"> &
  Partial<Omit<FleetEvent, "occurredAt" | "clusterId">>;

/** One cluster's facts, the indexes over them, and the work that is waiting. The files beside this one act on it. */
export class ClusterState {
  readonly clusterId: number;
  readonly clusterName: string;
  readonly newId: () => string;
  readonly terse: boolean;
  rules: ClusterRules;
  /** The latest time that a caller gave. */
  now: Instant = -Infinity;
  /** Replaced, never changed in place. Its `counts` lag behind `counts` until a drain. */
  cluster: ClusterRecord;
  readonly counts: Counts = noCounts();

  readonly machines = new Map<string, Tracked>();
  /** The members of the control plane and of etcd. */
  readonly controlPlane = new Set<Tracked>();
  /** New Machines that have neither come up nor been condemned. */
  readonly joining = new Set<Tracked>();
  /** Open remediations, by the UID of their Machine, which may be gone. */
  readonly repairs = new Map<string, Remediation>();
  /** From a replacement's UID to the UID of the Machine that it replaces, while that repair is open. */
  readonly predecessors = new Map<string, string>();
  /** The UIDs of the Machines whose repair has a pending write. */
  readonly writing = new Set<string>();
  /** By Machine UID, the step whose write may have been sent and is not known to be done. It could still land. */
  readonly unanswered = new Map<string, Step>();
  /** Machines that have just appeared, and when: possible replacements. */
  readonly arrivals = new Map<Tracked, Instant>();
  /** Machines that have gone, by name, oldest first. */
  readonly former = new Map<string, FormerMachine>();
  /** Machines whose decision depends on others. */
  readonly waiting = new Set<Tracked>();
  /** Machines that hold a slot while their claim is with the budgets. */
  readonly claims = new Map<string, { probe: boolean }>();
  /** Budgets select by cluster, so one refusal answers for every Machine here. */
  budgetHolds: Hold[] = [];
  /** How many Machines keep each alert raised. */
  readonly alertHolders = new Map<string, number>();

  readonly tallies = new Tallies();
  readonly cohorts = new Cohorts();
  readonly occupancy = new Occupancy();
  readonly schedule = new Schedule();
  readonly journal = new Journal();

  readonly toJudge = new WorkList<Tracked>(0);
  readonly toAnnounce = new WorkList<Tracked>(3);
  readonly toFollow = new Set<string>();
  readonly toDecide = new WorkList<Tracked>(1);
  readonly toPublish = new WorkList<Tracked>(2);
  /** The view or the policies have changed. */
  clusterDirty = true;
  outagesDirty = true;

  #planner: Planner | null = null;

  constructor({ clusterId, clusterName, newId, rules, remembered, terse = false }: EngineOptions) {
    this.clusterId = clusterId;
    this.clusterName = clusterName;
    this.newId = newId;
    this.terse = terse;
    this.rules = rules;
    this.cluster = remembered.cluster ?? {
      view: { kind: "connecting" },
      facts: null,
      problems: [],
      outages: [],
      counts: noCounts(),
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
    this.touchAll();
  }

  /** Has a Machine judged again, and its repair followed. */
  touch(uid: string): void {
    const machine = this.machines.get(uid);
    if (machine !== undefined) this.toJudge.add(machine);
    else if (this.repairs.has(uid)) this.toFollow.add(uid);
  }

  touchAll(): void {
    for (const machine of this.machines.values()) this.toJudge.add(machine);
    for (const uid of this.repairs.keys()) this.toFollow.add(uid);
    this.clusterDirty = true;
  }

  reconsider(machine: Tracked): void {
    this.toDecide.add(machine);
    if (this.repairs.has(machine.uid)) this.toFollow.add(machine.uid);
  }

  reconsiderWaiting(): void {
    for (const machine of this.waiting) this.reconsider(machine);
  }

  /** Works out afresh which limited groups a Machine, its claim or its repair takes a place in. */
  reseat(uid: string): void {
    const repair = this.repairs.get(uid);
    const machine = this.machines.get(uid);
    const claim = this.claims.get(uid);
    const occupiesSlot = machine?.observation.machine.occupiesSlot === true;
    const groups: string[] = [];
    if (repair !== undefined && repair.startedAt !== null) {
      const { replacementReady, standIn = false, controlPlane, probe } = repair.memory ?? {};
      if (!replacementReady || occupiesSlot) groups.push(poolKey(repair.pool, standIn));
      if (controlPlane) groups.push(CONTROL_PLANE_GROUP);
      if (probe && !replacementReady) groups.push(PROBE_GROUP);
    } else if (machine !== undefined && (claim !== undefined || this.#inOthersHands(machine))) {
      groups.push(poolOf(machine));
      if (occupiesSlot && claim === undefined) groups.push(controllersGroup(poolOf(machine)));
      if (this.controlPlane.has(machine)) groups.push(CONTROL_PLANE_GROUP);
      if (claim?.probe) groups.push(PROBE_GROUP);
    }
    this.occupancy.set(uid, groups);
  }

  /** The replacement in a repair of ours is counted through that repair. */
  #inOthersHands(machine: Tracked): boolean {
    const busy = isHandedOverByOthers(machine) || machine.observation.machine.occupiesSlot === true;
    return busy && !this.predecessors.has(machine.uid);
  }

  emit({
    type,
    severity,
    message,
    machine = null,
    remediationId = null,
    alert = null,
    details = {},
  }: EventFields): void {
    const { clusterId, now: occurredAt } = this;
    this.journal.events.push({
      type,
      severity,
      occurredAt,
      message,
      clusterId,
      machine,
      remediationId,
      alert,
      details,
    });
  }

  alertKey(...parts: string[]): string {
    return ["cluster", this.clusterId, ...parts].join("/");
  }
}

function noCounts(): Counts {
  const byState = {
    UNHEALTHY: 0,
    UNKNOWN: 0,
    SUSPECT: 0,
    PENDING: 0,
    DELETING: 0,
    HEALTHY: 0,
    SKIPPED: 0,
    UNCHECKED: 0,
  };
  return { byState, ready: 0, held: 0 };
}
