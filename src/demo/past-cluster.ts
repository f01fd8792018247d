import { randomUUID } from "node:crypto";
import { createEngine } from "../core/engine/index.ts";
import type { Instant } from "../core/model/basics.ts";
import type { ClusterEngine } from "../core/model/engine.ts";
import type { Changes } from "../core/model/record.ts";
import type { ClusterRules } from "../core/model/rules.ts";
import { traitsOf } from "../core/steps/index.ts";
import { MARKED_REASON, MESSAGE_TAG } from "../providers/cluster-api/hand-over.ts";
import { HEALTH_CHECK_SUCCEEDED, OWNER_REMEDIATED } from "../providers/cluster-api/names.ts";
import { type ClusterSnapshot, readSnapshot } from "../providers/snapshot.ts";
import { timestamp } from "../simulator/api/objects.ts";
import { type ConditionChange, withCondition } from "../simulator/nodes.ts";
import { condition } from "../simulator/manifests.ts";
import type { Simulator } from "../simulator/simulator.ts";

/**
 * One simulated cluster and the real engine that judges it, on a clock in the past. It stands in for the worker and
 * for the Machines' owner, whose timers run on the real clock. Use it without awaiting, or those timers would act too.
 */
export class PastCluster {
  readonly name: string;
  readonly changes: Changes[] = [];
  /** The Machines that the engine has handed over, and whose owner has yet to act. */
  readonly marked = new Set<string>();
  now: Instant;
  readonly #simulator: Simulator;
  readonly #engine: ClusterEngine;

  constructor(simulator: Simulator, cluster: { id: number; name: string }, rules: ClusterRules, from: Instant) {
    this.name = cluster.name;
    this.now = from;
    this.#simulator = simulator;
    this.#engine = createEngine({
      clusterId: cluster.id,
      clusterName: cluster.name,
      rules,
      remembered: { cluster: null, machines: [], remediations: [] },
      newId: randomUUID,
    });
    const { facts, observations } = this.#read(simulator.machines(this.name));
    this.#engine.see({ kind: "synced", facts, observations }, from);
    this.#judge();
  }

  wait(seconds: number): void {
    this.waitUntil(this.now + Math.round(seconds * 1000));
  }

  waitUntil(until: Instant): void {
    for (let due = this.#engine.nextDueAt(); due !== null && due <= until; due = this.#engine.nextDueAt()) {
      this.now = Math.max(this.now, due);
      this.#judge();
    }
    this.now = Math.max(this.now, until);
  }

  set(nodes: string | string[], change: ConditionChange): void {
    this.#atPastTime(() => this.#simulator.setCondition(this.name, nodes, change));
    this.#observe([nodes].flat());
  }

  /** Does as the owner does: deletes the Machine, makes another, and waits for its Node. */
  replace(name: string, { drainSeconds, bootSeconds }: { drainSeconds: number; bootSeconds: number }): void {
    const simulator = this.#simulator;
    this.marked.delete(name);
    const deleting = simulator.patch(
      { kind: "Machine", name },
      { metadata: { deletionTimestamp: timestamp(this.now) } },
    );
    this.#observe([name]);
    this.wait(drainSeconds);
    const successor = this.#atPastTime(() => simulator.replaceMachine(this.name, name));
    if (!successor) throw new Error(`the simulator has no Machine ${name}`);
    this.#engine.see({ kind: "machineGone", uid: deleting.metadata.uid ?? "" }, this.now);
    this.#observe([successor]);
    this.wait(bootSeconds);
    this.#atPastTime(() => simulator.joinNode(this.name, successor));
    this.#observe([successor]);
  }

  #atPastTime<Result>(change: () => Result): Result {
    const setClocks = (skewMs: number): void => {
      for (const cluster of [null, this.name]) this.#simulator.skewClock(cluster, skewMs);
    };
    setClocks(this.now - Date.now());
    const result = change();
    setClocks(0);
    return result;
  }

  #read(machines: string[]): ClusterSnapshot {
    const simulator = this.#simulator;
    const [snapshot] = readSnapshot([
      simulator.get({ kind: "Cluster", name: this.name }),
      simulator.get({ kind: "MachineHealthCheck", name: `${this.name}-workers` }),
      ...simulator.list("ClusterClass"),
      ...machines.map((name) => simulator.get({ kind: "Machine", name })),
      ...machines.map((name) => simulator.get({ kind: "Node", name, cluster: this.name })),
    ]).clusters;
    if (!snapshot) throw new Error(`the simulator has no cluster ${this.name}`);
    return snapshot;
  }

  #observe(machines: string[]): void {
    const { observations } = this.#read(machines);
    for (const observation of observations) this.#engine.see({ kind: "machine", observation }, this.now);
    this.#judge();
  }

  #judge(): void {
    const engine = this.#engine;
    // The week's repairs are hours apart, so no budget would hold one.
    const granted = engine.advance(this.now).map(({ clusterId, machineUid }) => ({ clusterId, machineUid, holds: [] }));
    if (granted.length > 0) engine.settle(granted, this.now);
    const changes = engine.drain();
    if (changes) this.changes.push(changes);
    for (const { remediationId } of engine.dueWrites(this.now)) this.#handOver(remediationId);
  }

  #handOver(remediationId: string): void {
    const order = this.#engine.authorize(remediationId, this.now);
    const record = [...this.#engine.machines()].find(
      ({ observation }) => observation.machine.uid === order?.machineUid,
    );
    const machine = record && this.#simulator.get({ kind: "Machine", name: record.observation.machine.name });
    if (!machine || order?.kind !== "perform" || !traitsOf(order.step).replaces) {
      throw new Error(`the past of ${this.name} calls for a write that is not a hand-over`);
    }
    this.#engine.reportWrite(order, { kind: "done" }, this.now);
    this.marked.add(machine.metadata.name);
    const marks = [
      condition(HEALTH_CHECK_SUCCEEDED, "False", this.now, MARKED_REASON, MESSAGE_TAG + order.message),
      condition(OWNER_REMEDIATED, "False", this.now, "WaitingForRemediation", "Waiting for remediation"),
    ];
    this.#simulator.put(marks.reduce(withCondition, machine));
    this.#observe([machine.metadata.name]);
  }
}
