import type { Instant } from "../../../src/core/model/basics.ts";
import type { ClusterFacts, Observation, ViewChange } from "../../../src/core/model/facts.ts";
import type { PolicySpec } from "../../../src/core/model/policy.ts";
import type { Changes } from "../../../src/core/model/record.ts";
import type { ClusterRules } from "../../../src/core/model/rules.ts";
import { shadowEngine } from "../../../src/core/preview/shadow.ts";
import type { FactEntry } from "../../../src/core/replay/model.ts";
import { clusterFacts, condition, healthy } from "../facts.ts";

export const FACTS: ClusterFacts = clusterFacts({ infrastructureReadyAt: 0, controlPlaneInitializedAt: 0 });

export function observe(
  name: string,
  conditions: Record<string, string> = { Ready: "True" },
  sinceAt = 0,
): Observation {
  const listed = Object.entries(conditions).map(([type, status]) => condition(type, status, sinceAt));
  return healthy(name, { createdAt: 0, infrastructureReadyAt: 0 }, { createdAt: 0, conditions: listed });
}

export function rulesOf(spec: PolicySpec, mode: ClusterRules["mode"]): ClusterRules {
  return { mode, labels: {}, policies: [{ name: "workers", version: 1, spec }], holds: [], trippedBudgets: [] };
}

/** A cluster followed in observe mode, as the service would follow it, and all that it records. */
export class Recorder {
  readonly changes: Changes[] = [];
  readonly #engine;

  constructor(
    readonly clusterId: number,
    spec: PolicySpec,
  ) {
    this.#engine = shadowEngine({ id: clusterId, name: `c${clusterId}` }, rulesOf(spec, "OBSERVE"));
  }

  see(at: Instant, ...changes: ViewChange[]) {
    this.runUntil(at);
    for (const change of changes) this.#engine.see(change, at);
    this.#advance(at);
    return this;
  }

  runUntil(at: Instant) {
    for (let due = this.#engine.nextDueAt(); due !== null && due < at; due = this.#engine.nextDueAt())
      this.#advance(due);
  }

  /** As they come back from the store. */
  facts(): FactEntry[] {
    const entries = this.changes
      .flatMap(({ history }) => history)
      .filter(({ kind }) => kind !== "VERDICT" && kind !== "DECISION");
    return JSON.parse(JSON.stringify(entries.map((entry) => ({ ...entry, clusterId: this.clusterId }))));
  }

  #advance(at: Instant) {
    this.#engine.advance(at);
    const changes = this.#engine.drain();
    if (changes) this.changes.push(changes);
  }
}
