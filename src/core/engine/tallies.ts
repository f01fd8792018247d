import { triggerAllowance } from "../limits.ts";
import type { TriggerIf } from "../model/policy.ts";

/** What one Machine adds to its cluster's tallies. Keeping it lets one change be taken out and put back. */
export interface Contribution {
  targets: { key: string; triggerIf: TriggerIf; sound: boolean }[];
  /** Null while it is being deleted. */
  pool: string | null;
  /** Null while it is booting or being deleted. */
  node: {
    zone: string | null;
    down: boolean;
    /** The rules that it matches although its Node is Ready. */
    rules: string[];
    /** Its policy's outage thresholds; null where that brake is off. */
    clusterThreshold: string | null;
    zoneThreshold: string | null;
  } | null;
}

/** The Nodes of a zone, or of the whole cluster. */
export interface Scope {
  nodes: number;
  down: number;
  byRule: Map<string, number>;
  byThreshold: Map<string, number>;
}

interface Targets {
  triggerIf: TriggerIf;
  count: number;
  sound: number;
}

export class Tallies {
  /** The key null is the whole cluster. */
  readonly scopes = new Map<string | null, Scope>();
  readonly poolSizes = new Map<string, number>();
  /** The keys of the checks whose `triggerIf` forbids repairs, as of `reviewTriggers`. */
  readonly blocked = new Set<string>();
  readonly #targets = new Map<string, Targets>();
  readonly #touched = new Set<string>();

  add(contribution: Contribution, sign: 1 | -1): void {
    for (const { key, triggerIf, sound } of contribution.targets) {
      const targets = this.#targets.get(key) ?? { triggerIf, count: 0, sound: 0 };
      if (sign > 0) targets.triggerIf = triggerIf;
      targets.count += sign;
      if (sound) targets.sound += sign;
      if (targets.count === 0) this.#targets.delete(key);
      else this.#targets.set(key, targets);
      this.#touched.add(key);
    }
    if (contribution.pool !== null) count(this.poolSizes, contribution.pool, sign);
    const { node } = contribution;
    if (node === null) return;
    this.#addNode(null, node, node.clusterThreshold, sign);
    if (node.zone !== null) this.#addNode(node.zone, node, node.zoneThreshold, sign);
  }

  /** Returns whether any check's answer has changed. */
  reviewTriggers(): boolean {
    if (this.#touched.size === 0) return false;
    let changed = false;
    for (const key of this.#touched) {
      const targets = this.#targets.get(key);
      const blocked =
        targets !== undefined && !triggerAllowance(targets.triggerIf, targets.count, targets.sound).allowed;
      changed ||= blocked !== this.blocked.has(key);
      if (blocked) this.blocked.add(key);
      else this.blocked.delete(key);
    }
    this.#touched.clear();
    return changed;
  }

  #addNode(zone: string | null, node: NonNullable<Contribution["node"]>, threshold: string | null, sign: 1 | -1): void {
    const scope = this.scopes.get(zone) ?? { nodes: 0, down: 0, byRule: new Map(), byThreshold: new Map() };
    scope.nodes += sign;
    if (node.down) scope.down += sign;
    for (const rule of node.rules) count(scope.byRule, rule, sign);
    if (threshold !== null) count(scope.byThreshold, threshold, sign);
    if (scope.nodes === 0) this.scopes.delete(zone);
    else this.scopes.set(zone, scope);
  }
}

function count(counts: Map<string, number>, key: string, sign: 1 | -1): void {
  const total = (counts.get(key) ?? 0) + sign;
  if (total === 0) counts.delete(key);
  else counts.set(key, total);
}
