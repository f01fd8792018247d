import { earliest } from "../judge/judge.ts";
import { isNodeReady } from "../judge/match.ts";
import type { Instant } from "../model/basics.ts";
import type { ClusterEngine } from "../model/engine.ts";
import type { Fault } from "../model/fault.ts";
import type { NodeFacts, Observation, ViewChange } from "../model/facts.ts";
import type { Census, Incident } from "../model/incident.ts";
import type { Changes, MachineRecord } from "../model/record.ts";
import type { ClusterRules } from "../model/rules.ts";
import { firesAt } from "../preview/effect.ts";
import { isAtRest } from "../preview/at-rest.ts";
import { shadowEngine, type PolicyVersions, withoutDelivered } from "../preview/shadow.ts";
import { traitsOf } from "../steps/index.ts";
import type { TimedChanges } from "./deferred-changes.ts";
import type { HistoryReader } from "./history-reader.ts";

/** A Machine whose replacement is simulated. Its engine sees `shown`, not the real history. */
interface SimulatedReplacement {
  shown: Observation;
  /** Null once the replacement has arrived. */
  readyAt: Instant | null;
  /** The real Machine has recovered, so it can stand for its own replacement. */
  recovered: boolean;
}

/**
 * One cluster under the current or the draft policies. The Machine that a simulated repair replaces really
 * lived on, so for a while it is frozen, and then a healthy copy stands in until the real one recovers or goes.
 */
export class ClusterSimulation {
  readonly engine: ClusterEngine;
  /** No zone, image or version of the cluster has fewer Nodes. */
  smallestCohort = 0;
  readonly #replacements = new Map<string, SimulatedReplacement>();
  /** By Machine, when a running timer of a policy would call for its repair. */
  readonly #deadlines = new Map<string, Instant>();
  /** The UIDs of the Machines that are not at rest, and the ids of open repairs. */
  readonly #unsettled = new Set<string>();

  constructor(
    readonly cluster: { id: number; name: string; failures?: Fault[] },
    public rules: ClusterRules,
    private readonly history: HistoryReader,
    private readonly drafts: PolicyVersions,
    skipHistory: boolean,
  ) {
    const remembered = { cluster: null, machines: [], remediations: [], faults: cluster.failures };
    this.engine = shadowEngine(cluster, rules, { remembered, skipHistory });
  }

  see(changes: readonly ViewChange[], now: Instant): void {
    const { labels } = this.history;
    if (labels !== null && labels !== this.rules.labels) {
      this.rules = { ...this.rules, labels };
      this.engine.setRules(this.rules, now);
    }
    for (const change of changes) this.engine.see(this.#withReplacements(change), now);
  }

  takeCensus(): Census | null {
    const census = this.engine.takeCensus();
    if (census?.cohorts) this.smallestCohort = Math.min(...census.cohorts.map(({ nodes }) => nodes));
    return census;
  }

  setIncidents(incidents: Incident[], now: Instant): void {
    this.rules = { ...this.rules, incidents };
    this.engine.setRules(this.rules, now);
  }

  /** Whether its engine would do nothing, however long it were left. */
  get isAtRest(): boolean {
    return this.#unsettled.size === 0 && this.#replacements.size === 0 && this.engine.nextDueAt() === null;
  }

  /** Takes changes that were deferred. No rule can have fired among them, so there is no claim to answer. */
  catchUp(missed: readonly TimedChanges[]): void {
    for (const { at, changes } of missed) {
      for (const change of changes) this.engine.see(change, at);
      this.engine.advance(at);
    }
  }

  /** Makes the writes that are due, none of which can fail. */
  write(now: Instant, replacementMs: number): void {
    for (const { remediationId, machineUid } of this.engine.dueWrites(now)) {
      const order = this.engine.authorize(remediationId, now);
      if (order === null) continue;
      this.engine.reportWrite(order, { kind: "done" }, now);
      const shown = this.history.observationOf(machineUid);
      if (order.kind !== "perform" || !traitsOf(order.step).replaces || !shown || this.#replacements.has(machineUid))
        continue;
      this.#replacements.set(machineUid, { shown, readyAt: now + replacementMs, recovered: false });
    }
  }

  bringReplacements(now: Instant): void {
    for (const [uid, replacement] of this.#replacements) {
      if (replacement.readyAt === null || replacement.readyAt > now) continue;
      const real = replacement.recovered ? this.history.observationOf(uid) : null;
      if (real) this.#replacements.delete(uid);
      else Object.assign(replacement, { shown: healthyCopy(replacement.shown, now), readyAt: null });
      // Removed first, so that the replacement inherits no timers.
      this.engine.see({ kind: "machineGone", uid }, now);
      this.engine.see({ kind: "machine", observation: real ?? replacement.shown }, now);
    }
  }

  /** Call it before `see` is given the change that shows the recovery. */
  recovered(uid: string): void {
    const replacement = this.#replacements.get(uid);
    if (replacement?.readyAt === null) this.#replacements.delete(uid);
    else if (replacement) replacement.recovered = true;
  }

  note({ machines, remediations }: Changes): void {
    const mark = (key: string, settled: boolean): unknown =>
      settled ? this.#unsettled.delete(key) : this.#unsettled.add(key);
    for (const { id, closedAt } of remediations) mark(id, closedAt !== null);
    for (const record of machines) {
      const { machine, node } = record.observation;
      mark(machine.uid, record.goneAt !== null || (isAtRest(record) && isNodeReady(node)));
      this.#noteDeadline(record);
    }
  }

  #noteDeadline({ observation, verdict, goneAt }: MachineRecord): void {
    const { uid } = observation.machine;
    if (goneAt !== null || verdict.deadlineAt === null) return void this.#deadlines.delete(uid);
    const checks = verdict.checks.filter(({ source }) => source.kind === "policy");
    const deadlineAt = firesAt({ ...verdict, checks }, "repairing");
    if (Number.isFinite(deadlineAt)) this.#deadlines.set(uid, deadlineAt + 1);
    else this.#deadlines.delete(uid);
  }

  projectedRepairAt(uid: string): Instant | null {
    return this.#deadlines.get(uid) ?? null;
  }

  nextDueAt(): Instant | null {
    let dueAt = this.engine.nextDueAt();
    for (const { readyAt } of this.#replacements.values()) dueAt = earliest(dueAt, readyAt);
    return dueAt;
  }

  #withReplacements(change: ViewChange): ViewChange {
    if (change.kind === "cluster") return { ...change, facts: withoutDelivered(change.facts, this.drafts) };
    if (change.kind === "synced") {
      for (const uid of this.#replacements.keys()) if (!this.history.observationOf(uid)) this.#replacements.delete(uid);
      const observations = change.observations.map((observation) => this.#shown(observation));
      return { ...change, facts: withoutDelivered(change.facts, this.drafts), observations };
    }
    if (this.#replacements.size === 0) return change;
    if (change.kind === "machineGone") this.#replacements.delete(change.uid);
    return change.kind === "machine" ? { ...change, observation: this.#shown(change.observation) } : change;
  }

  #shown(real: Observation): Observation {
    const { uid, deletingSince } = real.machine;
    if (deletingSince !== null) this.#replacements.delete(uid);
    return this.#replacements.get(uid)?.shown ?? real;
  }
}

function healthyCopy({ machine, node }: Observation, now: Instant): Observation {
  const name = machine.nodeName ?? machine.name;
  const blank = { uid: name, name, createdAt: now, labels: {}, zone: null, kubeletVersion: null, osImage: null };
  const facts: NodeFacts = {
    ...(node.kind === "present" ? node.facts : { ...blank, providerId: null, zoneId: null, region: null, cloud: null }),
    conditions: [{ type: "Ready", status: "True", reason: "", message: "", lastTransitionAt: now }],
    taints: [],
    alerts: undefined,
    unschedulable: false,
  };
  const controlPlane = machine.controlPlane && { memberHealthy: true };
  const fresh = { conditions: [], nodeName: name, controlPlane, failure: null, remediationRequested: false };
  const joined = { creating: undefined, pairingDoubt: undefined, ownerSuspectSince: null };
  return { machine: { ...machine, ...fresh, ...joined }, node: { kind: "present", facts } };
}
