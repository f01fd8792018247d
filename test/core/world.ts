import { admit, mayRelease, refundsOf, releaseEvent } from "../../src/core/budget/index.ts";
import { createEngine } from "../../src/core/engine/index.ts";
import { deferClaims } from "../../src/core/incidents/claims.ts";
import { IncidentDetector } from "../../src/core/incidents/detector.ts";
import { incidentEvents } from "../../src/core/incidents/events.ts";
import type { BudgetAccount } from "../../src/core/model/budget.ts";
import type { ClusterEngine } from "../../src/core/model/engine.ts";
import type { FleetEvent } from "../../src/core/model/event.ts";
import { type Fault, faultKey } from "../../src/core/model/fault.ts";
import type { ClusterFacts, MachineFacts, NodeFacts, NodeView, Observation } from "../../src/core/model/facts.ts";
import type { BudgetSpec } from "../../src/core/model/policy.ts";
import type { ClusterRecord, HistoryEntry, MachineRecord } from "../../src/core/model/record.ts";
import type { Remediation, WriteOrder, WriteResult } from "../../src/core/model/remediation.ts";
import type { ClusterRules } from "../../src/core/model/rules.ts";
import type { Signal } from "../../src/core/model/signal.ts";
import { at, clusterFacts, condition, machineFacts, nodeFacts, policy, START, secondsOf } from "./facts.ts";

// A fleet on a stepped clock: engines driven as the service drives them, a store that keeps only what was drained,
// and clusters whose owners replace what is handed to them.

const stored = <T>(value: T): T => JSON.parse(JSON.stringify(value));

/** Seconds for each stage of a replacement. A null `joins` is a broken image. */
export interface Owner {
  acts: number;
  drains: number;
  joins: number | null;
}

interface ClusterOptions extends Partial<ClusterRules> {
  facts?: Partial<ClusterFacts>;
  owner?: Owner;
}

export class World {
  now = START;
  clusters: Cluster[] = [];
  accounts: BudgetAccount[] = [];
  events: FleetEvent[] = [];
  /** Called whenever the engines have come to rest. */
  onRest = () => {};
  /** Set by `findIncidents`. */
  detector: IncidentDetector | null = null;
  #agenda: { at: number; act: () => void }[] = [];
  #ids = 0;

  newId = () => `id-${this.#ids++}`;

  add(observations: Observation[], options: ClusterOptions = {}) {
    const cluster = new Cluster(this, this.clusters.length + 1, observations, options);
    this.clusters.push(cluster);
    return cluster;
  }

  budget(spec: BudgetSpec, name = "fleet") {
    const machineCount = this.clusters.reduce((sum, cluster) => sum + cluster.truth.size, 0);
    this.accounts.push({ name, spec, machineCount, spends: [], trippedAt: null });
  }

  /** Looks across the clusters that have been added, as the service does. */
  findIncidents() {
    this.detector = new IncidentDetector();
    for (const cluster of this.clusters) cluster.setRules({ incidents: [] });
    return this;
  }

  resetBudget() {
    for (const account of this.accounts) Object.assign(account, { trippedAt: null, spends: [] });
    this.#spreadBudgets();
  }

  after(seconds: number, act: () => void) {
    this.#agenda.push({ at: this.now + seconds * 1000, act });
    this.#agenda.sort((a, b) => a.at - b.at);
  }

  /** Wakes the engines only when they ask for it, so a missing alarm fails the test. */
  runTo(seconds: number) {
    this.#settle();
    for (let turns = 0; ; turns++) {
      if (turns > 100_000) throw new Error("time does not move on");
      const dues = this.clusters.map(({ engine }) => engine.nextDueAt() ?? Infinity);
      dues.push(this.detector?.nextAnnouncementAt ?? Infinity);
      const tripped = this.accounts.some(({ trippedAt }) => trippedAt !== null);
      const next = Math.min(this.#agenda[0]?.at ?? Infinity, tripped ? this.now + 300_000 : Infinity, ...dues);
      this.now = Math.max(this.now, Math.min(next, at(seconds)));
      while (this.#agenda[0]?.at <= this.now) this.#agenda.shift().act();
      this.#settle();
      if (next >= at(seconds)) return this;
    }
  }

  ofType(...types: FleetEvent["type"][]) {
    return this.events.filter(({ type }) => types.includes(type));
  }

  /** Each start, as "name@seconds". */
  starts() {
    return this.ofType("REMEDIATION_STARTED").map((event) => `${event.machine.name}@${secondsOf(event.occurredAt)}`);
  }

  raised() {
    return this.events.filter(({ alert }) => alert?.status === "FIRING").map(({ type }) => type);
  }

  firing() {
    const latest = new Map(this.events.flatMap((event) => (event.alert ? [[event.alert.key, event] as const] : [])));
    return [...latest.values()].filter(({ alert }) => alert.status === "FIRING");
  }

  #settle() {
    for (let turns = 0; ; turns++) {
      if (turns > 200) throw new Error("the engines do not come to rest");
      const due = this.clusters.filter(({ engine }) => (engine.nextDueAt() ?? Infinity) <= this.now);
      const claims = due.flatMap(({ engine }) => engine.advance(this.now));
      if (this.#reviewIncidents()) continue;
      const { waiting, ready } = deferClaims(claims, (id) => this.detector?.waitFor(id, this.now) ?? null);
      const admission = admit(this.accounts, ready, this.now);
      admission.answers.push(...waiting);
      for (const account of this.accounts) {
        account.spends.push(...admission.spends.filter(({ budget }) => budget === account.name));
        if (admission.tripped.includes(account.name)) account.trippedAt = this.now;
      }
      this.events.push(...admission.events);
      for (const { engine } of due) engine.settle(admission.answers, this.now);
      for (const cluster of this.clusters) cluster.commit();
      if (admission.tripped.length > 0) this.#spreadBudgets();
      const wrote = this.clusters.filter((cluster) => cluster.write());
      if (due.length === 0 && wrote.length === 0 && !this.#releaseBudgets()) return this.onRest();
    }
  }

  /** Returns whether one began or ended, which leaves this turn's claims unanswered. */
  #reviewIncidents() {
    const { detector, now } = this;
    if (detector === null) return false;
    for (const { id, engine } of this.clusters) {
      const census = engine.takeCensus();
      if (census !== null) detector.count(id, stored(census), now);
    }
    const changes = detector.review(now, this.newId);
    this.events.push(...incidentEvents(detector, changes, now));
    if (changes.started.length + changes.ended.length === 0) return false;
    for (const cluster of this.clusters) cluster.setRules({ incidents: detector.open });
    return true;
  }

  #releaseBudgets() {
    const released = this.accounts.filter((account) => {
      if (account.trippedAt === null) return false;
      const waits = ({ memory }) => memory.waitsForBudgets?.includes(account.name);
      const waiting = this.clusters.map((each) => ({
        clusterId: each.id,
        count: each.live().filter(waits).length,
      }));
      return mayRelease(account, waiting, this.now);
    });
    for (const account of released) {
      account.trippedAt = null;
      this.events.push(releaseEvent(account.name, "It has room again.", this.now));
    }
    if (released.length > 0) this.#spreadBudgets();
    return released.length > 0;
  }

  #spreadBudgets() {
    const trippedBudgets = this.accounts.filter(({ trippedAt }) => trippedAt !== null).map(({ name }) => name);
    for (const cluster of this.clusters) {
      cluster.setRules({ trippedBudgets });
      cluster.engine.budgetsChanged();
    }
  }
}

export class Cluster {
  engine: ClusterEngine;
  rules: ClusterRules;
  facts: ClusterFacts;
  owner: Owner | undefined;
  truth: Map<string, Observation>;
  connected = true;
  record: ClusterRecord | null = null;
  records = new Map<string, MachineRecord>();
  repairs = new Map<string, Remediation>();
  faults = new Map<string, Fault>();
  history: HistoryEntry[] = [];
  refusals: (string | null)[] = [];
  /** Such as "Replace m0@300.001" or "undo m0@400". */
  writes: string[] = [];
  /** The steps of ours that show on each Machine. */
  marks = new Map<string, Set<string>>();
  /** Runs as the live read before a write is made. */
  onReread = (_uid: string) => {};
  /** May answer a write in the cluster's place. */
  intercept = (_order: WriteOrder): WriteResult | undefined => undefined;
  #lostAt = START;
  #born = 0;
  #signals = new Map<string, Signal>();

  constructor(
    readonly world: World,
    readonly id: number,
    observations: Observation[],
    { facts, owner, ...rules }: ClusterOptions,
  ) {
    this.rules = { mode: "ENFORCE", labels: {}, policies: [policy()], holds: [], trippedBudgets: [], ...rules };
    this.facts = clusterFacts(facts);
    this.owner = owner;
    this.truth = new Map(observations.map((each) => [each.machine.uid, each]));
    this.#boot();
    this.reconnect();
  }

  live = () => [...this.records.values()].filter(({ goneAt }) => goneAt === null);
  verdict = (name: string) => this.records.get(name).verdict;
  decision = (name: string) => this.records.get(name).decision;
  holds = (name: string) => this.decision(name).holds.map(({ code }) => code);
  repair = (name: string) => [...this.repairs.values()].findLast(({ machineName }) => machineName === name);

  put(observation: Observation) {
    this.truth.set(observation.machine.uid, observation);
    if (this.connected) this.engine.see({ kind: "machine", observation }, this.world.now);
  }

  remove(name: string) {
    this.truth.delete(name);
    this.marks.delete(name);
    if (this.connected) this.engine.see({ kind: "machineGone", uid: name }, this.world.now);
  }

  editMachine(name: string, fields: Partial<MachineFacts>) {
    const known = this.truth.get(name);
    if (known) this.put({ ...known, machine: { ...known.machine, ...fields } });
  }

  editNode(name: string, fields: Partial<NodeFacts>) {
    const node = this.truth.get(name)?.node;
    if (node?.kind === "present") this.setNode(name, { kind: "present", facts: { ...node.facts, ...fields } });
  }

  setNode(name: string, node: NodeView) {
    this.put({ ...this.truth.get(name), node });
  }

  set(names: string | string[], type: string, status: string, fields = {}) {
    for (const name of [names].flat()) {
      const node = this.truth.get(name)?.node;
      if (node?.kind !== "present") continue;
      const others = node.facts.conditions.filter((each) => each.type !== type);
      this.editNode(name, { conditions: [{ ...condition(type, status, this.world.now), ...fields }, ...others] });
    }
  }

  setFacts(fields: Partial<ClusterFacts>) {
    this.facts = { ...this.facts, ...fields };
    if (this.connected) this.engine.see({ kind: "cluster", facts: this.facts }, this.world.now);
  }

  setRules(fields: Partial<ClusterRules>) {
    this.rules = { ...this.rules, ...fields };
    this.engine.setRules(this.rules, this.world.now);
  }

  signal(...signals: Signal[]) {
    for (const each of signals) this.#signals.set(each.id, each);
    this.engine.seeSignals(signals, this.world.now);
  }

  instruct(fields) {
    this.engine.instruct({ id: this.world.newId(), actor: "operator", reason: "a test", ...fields }, this.world.now);
    this.commit();
    return this.refusals.at(-1);
  }

  disconnect() {
    if (this.connected) this.#lostAt = this.world.now;
    this.connected = false;
    this.engine.see({ kind: "lost", reason: "connection reset", sinceAt: this.#lostAt }, this.world.now);
  }

  reconnect() {
    this.connected = true;
    this.engine.see({ kind: "synced", facts: this.facts, observations: [...this.truth.values()] }, this.world.now);
  }

  /** Another worker takes over, with only what was committed. */
  restart() {
    const { connected } = this;
    this.#boot();
    this.disconnect();
    if (connected) this.reconnect();
  }

  commit() {
    const changes = this.engine.drain();
    if (changes === null) return;
    if (changes.cluster) this.record = changes.cluster;
    for (const record of changes.machines) this.records.set(record.observation.machine.uid, record);
    for (const repair of changes.remediations) this.repairs.set(repair.id, repair);
    for (const fault of changes.faults) this.faults.set(faultKey(fault), fault);
    for (const spentAt of refundsOf(changes.remediations)) {
      for (const { spends } of this.world.accounts) {
        const position = spends.findIndex((spend) => spend.clusterId === this.id && spend.spentAt === spentAt);
        if (position >= 0) spends.splice(position, 1);
      }
    }
    this.history.push(...changes.history);
    this.world.events.push(...changes.events);
    this.refusals.push(...changes.instructions.map(({ refusal }) => refusal));
  }

  /** Tries one due write. */
  write() {
    const { now } = this.world;
    const [due] = (this.engine.nextDueAt() ?? Infinity) <= now ? [] : this.engine.dueWrites(now);
    if (due === undefined) return false;
    this.onReread(due.machineUid);
    const order = this.engine.authorize(due.remediationId, now);
    if (order !== null) this.engine.reportWrite(order, this.intercept(order) ?? this.#carryOut(order), now);
    return true;
  }

  #boot() {
    const remediations = [...this.repairs.values()].filter(({ closedAt }) => closedAt === null);
    const remembered = stored({
      cluster: this.record,
      machines: this.live(),
      remediations,
      faults: [...this.faults.values()],
    });
    const { id: clusterId, rules } = this;
    this.engine = createEngine({ clusterId, clusterName: `c${clusterId}`, rules, remembered, newId: this.world.newId });
    if (this.#signals.size > 0) this.signal(...this.#signals.values());
  }

  #carryOut(order: WriteOrder): WriteResult {
    const name = order.machineUid;
    const marks = this.marks.get(name) ?? new Set<string>();
    this.writes.push(`${order.kind === "undo" ? "undo" : order.step.action} ${name}@${secondsOf(this.world.now)}`);
    if (order.kind === "undo") {
      if (this.truth.get(name)?.machine.deletingSince !== null) return { kind: "tooLate" };
      for (const { action } of order.steps) marks.delete(action);
    } else {
      marks.add(order.step.action);
      if (order.step.action === "Replace" && this.owner) this.world.after(this.owner.acts, () => this.#replace(name));
    }
    this.marks.set(name, marks);
    const shows = marks.has("Replace") || marks.has("Template");
    const handOver = shows
      ? { ours: true, progress: "waiting" as const, reason: "WaitingForRemediation", message: "" }
      : null;
    if (this.truth.get(name).machine.handOver?.ours !== false) this.editMachine(name, { handOver });
    return { kind: "done" };
  }

  #replace(name: string) {
    const { world, owner } = this;
    const { machine } = this.truth.get(name) ?? {};
    if (!this.marks.get(name)?.has("Replace") || machine.deletingSince !== null) return;
    this.editMachine(name, { deletingSince: world.now, handOver: { ...machine.handOver, progress: "acting" } });
    world.after(owner.drains, () => this.remove(name));
    const next = `r${++this.#born}`;
    const { pool, controlPlane, failureDomain } = machine;
    const facts = machineFacts(next, { pool, controlPlane, failureDomain, createdAt: world.now });
    this.put({ machine: { ...facts, nodeName: null }, node: { kind: "awaited" } });
    if (owner.joins === null) return;
    world.after(owner.joins, () => {
      const known = this.truth.get(next);
      if (known)
        this.put({ machine: { ...known.machine, nodeName: next }, node: { kind: "present", facts: nodeFacts(next) } });
    });
  }
}

export const OWNER: Owner = { acts: 5, drains: 20, joins: 100 };

export function oneCluster(observations: Observation[], options: ClusterOptions = {}) {
  const world = new World();
  const cluster = world.add(observations, options);
  world.runTo(0);
  return { world, cluster };
}

export const names = (prefix: string, from: number, to: number) =>
  Array.from({ length: to - from }, (_, index) => `${prefix}${from + index}`);
