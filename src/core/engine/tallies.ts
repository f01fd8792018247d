import { equal } from "../equal.ts";
import { triggerAllowance } from "../limits.ts";
import { takeAll } from "../lists.ts";
import type { TriggerIf } from "../model/policy.ts";

/** What one Machine adds to its cluster's tallies. Keeping it lets one change be taken out and put back. */
export interface Contribution {
  targets: { key: string; triggerIf: TriggerIf; sound: boolean }[];
  /** Null while it is leaving or powered off. */
  pool: string | null;
  /** Null in a phase of its life in which it says nothing of an outage. */
  node: {
    zone: string | null;
    down: boolean;
    /** It is down because its Node has been deleted. */
    gone: boolean;
    worker: boolean;
    /** The rules that it matches although its Node is Ready. */
    rules: string[];
    /** Its policy's outage thresholds; null where that brake is off. */
    clusterThreshold: string | null;
    zoneThreshold: string | null;
  } | null;
}

/** The Nodes of a zone, or of the whole cluster. */
export interface NodeTally {
  nodes: number;
  down: number;
  byRule: Map<string, number>;
  byThreshold: Map<string, number>;
}

/** A cluster's Nodes outside its control plane, and how many of them fail in each way. */
export interface Workers {
  count: number;
  notReady: number;
  gone: number;
  byRule: Map<string, number>;
}

type CountedNode = NonNullable<Contribution["node"]>;

const SHARED_CONTRIBUTIONS = 12;

interface Targets {
  key: string;
  triggerIf: TriggerIf;
  count: number;
  sound: number;
}

export class Tallies {
  /** The key null is the whole cluster. */
  readonly scopes = new Map<string | null, NodeTally>();
  readonly workers: Workers = { count: 0, notReady: 0, gone: 0, byRule: new Map() };
  readonly poolSizes = new Map<string, number>();
  /** The keys of the checks whose `triggerIf` forbids repairs, as of `reviewTriggers`. */
  readonly blocked = new Set<string>();
  readonly #targets = new Map<string, Targets>();
  readonly #touched = new Set<Targets>();
  #shared: Contribution[] = [];

  /** The one copy of a contribution. Most Machines of a pool and zone make the same. */
  share(contribution: Contribution): Contribution {
    const known = this.#shared.find((each) => sameContribution(each, contribution));
    if (known !== undefined) return known;
    this.#shared = [contribution, ...this.#shared.slice(0, SHARED_CONTRIBUTIONS - 1)];
    return contribution;
  }

  /** Adding comes first, so that a tally which this Machine alone feeds is not dropped and made again. */
  replace(before: Contribution | null, after: Contribution | null): void {
    if (after !== null) this.#addTargets(after, 1);
    if (before !== null) this.#addTargets(before, -1);
    if (before?.pool !== after?.pool) {
      if (after?.pool) count(this.poolSizes, after.pool, 1);
      if (before?.pool) count(this.poolSizes, before.pool, -1);
    }
    const [was, is] = [before?.node ?? null, after?.node ?? null];
    const moved = was === null || is === null || !samePlace(was, is);
    if (is !== null) this.#addNode(is, moved, 1);
    if (was !== null) this.#addNode(was, moved, -1);
  }

  /** Returns whether any check's answer has changed. */
  reviewTriggers(): boolean {
    let changed = false;
    for (const targets of takeAll(this.#touched)) {
      const { key } = targets;
      const blocked = targets.count > 0 && !triggerAllowance(targets.triggerIf, targets.count, targets.sound).allowed;
      if (targets.count === 0) this.#targets.delete(key);
      if (blocked === this.blocked.has(key)) continue;
      changed = true;
      if (blocked) this.blocked.add(key);
      else this.blocked.delete(key);
    }
    return changed;
  }

  #addTargets(contribution: Contribution, sign: 1 | -1): void {
    for (const { key, triggerIf, sound } of contribution.targets) {
      let targets = this.#targets.get(key);
      if (targets === undefined) {
        targets = { key, triggerIf, count: 0, sound: 0 };
        this.#targets.set(key, targets);
      }
      if (sign > 0) targets.triggerIf = triggerIf;
      targets.count += sign;
      if (sound) targets.sound += sign;
      this.#touched.add(targets);
    }
  }

  #addNode(node: CountedNode, moved: boolean, sign: 1 | -1): void {
    if (node.worker) {
      this.workers.count += sign;
      if (node.down) this.workers[node.gone ? "gone" : "notReady"] += sign;
      for (const rule of node.rules) count(this.workers.byRule, rule, sign);
    }
    this.#addToScope(null, node, moved ? node.clusterThreshold : null, sign);
    if (node.zone !== null) this.#addToScope(node.zone, node, moved ? node.zoneThreshold : null, sign);
  }

  #addToScope(zone: string | null, node: CountedNode, threshold: string | null, sign: 1 | -1): void {
    let scope = this.scopes.get(zone);
    if (scope === undefined) {
      scope = { nodes: 0, down: 0, byRule: new Map(), byThreshold: new Map() };
      this.scopes.set(zone, scope);
    }
    scope.nodes += sign;
    if (node.down) scope.down += sign;
    for (const rule of node.rules) count(scope.byRule, rule, sign);
    if (threshold !== null) count(scope.byThreshold, threshold, sign);
    if (scope.nodes === 0) this.scopes.delete(zone);
  }
}

function samePlace(a: CountedNode, b: CountedNode): boolean {
  return a.zone === b.zone && a.clusterThreshold === b.clusterThreshold && a.zoneThreshold === b.zoneThreshold;
}

function sameContribution(a: Contribution, b: Contribution): boolean {
  if (a.node === null || b.node === null) return equal(a, b);
  if (a.node.down !== b.node.down || !samePlace(a.node, b.node) || a.pool !== b.pool) return false;
  if (a.node.gone !== b.node.gone || a.node.worker !== b.node.worker) return false;
  return equal(a.node.rules, b.node.rules) && equal(a.targets, b.targets);
}

function count(counts: Map<string, number>, key: string, sign: 1 | -1): void {
  const total = (counts.get(key) ?? 0) + sign;
  if (total === 0) counts.delete(key);
  else counts.set(key, total);
}
