import { isNodeReady } from "../judge/match.ts";
import type { Instant } from "../model/basics.ts";
import type { Observation, ViewChange } from "../model/facts.ts";
import type { Rule } from "../policy/rules.ts";

export interface TimedChanges {
  at: Instant;
  changes: ViewChange[];
}

const MAX_HELD_BATCHES = 200;

/**
 * Holds a healthy cluster's changes back from its engines for as long as no rule can have fired. Most faults pass
 * before their timeout, and once every Machine is clear again they have left no trace but the latest facts. If a
 * deadline comes first, the engines are given what they missed, at the times at which it happened.
 */
export class DeferredChanges {
  /** No rule can fire until after this time. */
  endsAt: Instant = Infinity;
  readonly #latest = new Map<string, ViewChange>();
  #clearAt: Instant;
  /** Since every Machine was last clear. */
  #held: TimedChanges[] = [];
  /** A list, as there are seldom two, and a `Set` is rebuilt whenever it is emptied. */
  #unclear: string[] = [];

  /**
   * `rules` are all that could apply to any Machine of the cluster. With `incidentThreshold` Machines that are not
   * clear, the cluster could be part of an incident.
   */
  constructor(
    private readonly rules: readonly Rule[],
    private readonly incidentThreshold: number,
    now: Instant,
  ) {
    this.#clearAt = now;
  }

  /** Takes changes to the conditions of Machines that stay as they are in every other way, and to their Nodes. */
  hold(changes: ViewChange[], at: Instant): void {
    this.#held.push({ at, changes });
    for (const change of changes) if (change.kind === "machine") this.#examine(change.observation, at);
    if (this.#held.length > MAX_HELD_BATCHES || this.#unclear.length >= this.incidentThreshold) this.endsAt = at;
    if (this.#unclear.length > 0) return;
    for (const batch of this.#held) {
      for (const change of batch.changes) {
        if (change.kind === "machine") this.#latest.set(change.observation.machine.uid, change);
      }
    }
    this.#held = [];
    this.#clearAt = at;
    this.endsAt = Infinity;
  }

  missed(): TimedChanges[] {
    return [{ at: this.#clearAt, changes: [...this.#latest.values()] }, ...this.#held];
  }

  #examine(observation: Observation, at: Instant): void {
    let clear = isNodeReady(observation.node);
    for (const rule of this.rules) {
      const match = rule.match(observation);
      if (match.kind !== "bad") continue;
      clear = false;
      // A rule with a window remembers bad time even after the Machine is clear.
      const sinceAt = rule.withinSeconds !== null ? -Infinity : (match.stamp ?? (rule.timerKey === null ? 0 : at));
      this.endsAt = Math.min(this.endsAt, Math.min(sinceAt, at) + rule.timeoutSeconds * 1000);
    }
    const { uid } = observation.machine;
    this.#unclear = this.#unclear.filter((other) => other !== uid);
    if (!clear) this.#unclear.push(uid);
  }
}
