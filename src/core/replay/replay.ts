import { Schedule } from "../engine/schedule.ts";
import { takeAll } from "../lists.ts";
import type { Instant } from "../model/basics.ts";
import type { BudgetTerms } from "../model/budget.ts";
import type { Fault } from "../model/fault.ts";
import type { ViewChange } from "../model/facts.ts";
import type { Changes } from "../model/record.ts";
import type { ClusterRules } from "../model/rules.ts";
import { everyRule } from "../preview/at-rest.ts";
import { type PolicyVersions, withVersions } from "../preview/shadow.ts";
import { DeferredChanges } from "./deferred-changes.ts";
import type { FactEntry, ReplayedIncident, ReplayFinding } from "./model.ts";
import { asEnforced } from "./native.ts";
import { FleetSimulation } from "./fleet-simulation.ts";
import { type Variant, RepairComparison } from "./repair-comparison.ts";
import { ClusterSimulation } from "./cluster-simulation.ts";
import { HistoryReader } from "./history-reader.ts";

export interface ReplayedCluster {
  id: number;
  name: string;
  rules: ClusterRules;
  /** In order: the stretches between the last contact and the entry that records its loss, such as our own downtime. */
  blindSpots: readonly (readonly [Instant, Instant])[];
  /** Those from before the range, which count against their hosts within it. */
  failures?: Fault[];
}

export interface ReplaySetup {
  clusters: readonly ReplayedCluster[];
  drafts: PolicyVersions;
  budgets: readonly BudgetTerms[];
  replacementSeconds: number;
  fromAt: Instant;
  /** Told of everything that either variant would have recorded. Every change is then judged, which is far slower. */
  onChanges?: (variant: Variant, clusterId: number, changes: Changes) => void;
}

interface ClusterReplay {
  cluster: ReplayedCluster;
  history: HistoryReader;
  simulations: Record<Variant, ClusterSimulation>;
  comparison: RepairComparison;
  deferred: DeferredChanges | null;
  gap: { fromAt: Instant; reason: string } | null;
}

const VARIANTS = ["current", "draft"] as const;

/**
 * Runs history through the policies in force and through the drafts, side by side. It holds each Machine's latest
 * facts and no more, so its memory depends on the size of the fleet and not on the length of the range.
 */
export class Replay {
  readonly #clusters = new Map<number, ClusterReplay>();
  readonly #fleets: Record<Variant, FleetSimulation>;
  /** The clusters with entries at `#now`, which is judged when a later entry shows that it is complete. */
  readonly #fed = new Set<ClusterReplay>();
  readonly #deferring = new Set<ClusterReplay>();
  readonly #deferralEnds = new Schedule();
  #now: Instant;
  #findings: ReplayFinding[] = [];

  constructor(private readonly setup: ReplaySetup) {
    this.#now = setup.fromAt;
    const policies = [...new Set(setup.clusters.flatMap(({ rules }) => rules.policies))];
    this.#fleets = {
      current: this.#fleet("current", policies),
      draft: this.#fleet("draft", [...policies, ...setup.drafts.values()]),
    };
    for (const cluster of setup.clusters) this.#follow(cluster);
  }

  /** Entries must come in the order in which they were recorded. Those from before the range only set the scene. */
  feed(entries: Iterable<FactEntry>): void {
    for (const entry of entries) {
      if (entry.at > this.#now) this.judgeUntil(entry.at);
      const followed = this.#clusters.get(entry.clusterId);
      if (followed === undefined) continue;
      if (entry.kind === "CLUSTER") this.#noteView(followed, entry);
      followed.history.add(entry);
      this.#fed.add(followed);
    }
  }

  /** Judges what has been fed, and lets the time pass up to just before `at`. */
  judgeUntil(at: Instant): void {
    const fed = takeAll(this.#fed).filter((followed) => this.#deliver(followed));
    for (const key of this.#deferralEnds.takeDue(at - 1)) {
      const followed = this.#clusters.get(Number(key));
      if (followed?.deferred) this.#resume(followed);
    }
    for (const variant of VARIANTS) {
      const simulations = fed.map((followed) => followed.simulations[variant]);
      if (fed.length > 0) this.#fleets[variant].step(simulations, this.#now);
      this.#fleets[variant].runUntil(at);
    }
    this.#now = at;
  }

  finish(toAt: Instant): void {
    this.judgeUntil(toAt + 1);
    for (const followed of this.#clusters.values()) {
      const [fromAt] = followed.cluster.blindSpots.find(([, noticedAt]) => noticedAt > toAt) ?? [];
      if (fromAt !== undefined)
        followed.gap ??= { fromAt: Math.max(fromAt, this.setup.fromAt), reason: "Contact was lost." };
      this.#endGap(followed, toAt);
      for (const uid of followed.comparison.uids) followed.comparison.close(uid, "UNRESOLVED", toAt);
    }
  }

  /** Those that the drafts would have had so far. */
  get incidents(): ReplayedIncident[] {
    return this.#fleets.draft.incidents.found;
  }

  /** Hands over what has been found since the last call. */
  takeFindings(): ReplayFinding[] {
    const findings = this.#findings;
    this.#findings = [];
    return findings;
  }

  /** Returns whether the cluster's engines were given anything. */
  #deliver(followed: ClusterReplay): boolean {
    const { cluster, history, simulations } = followed;
    const { isMinor } = history;
    const changes = history.take();
    const deferred = isMinor ? (followed.deferred ??= this.#beginDeferral(followed)) : null;
    if (deferred) {
      deferred.hold(changes, this.#now);
      if (deferred.endsAt === Infinity) this.#deferralEnds.cancel(String(cluster.id));
      else this.#deferralEnds.wake(String(cluster.id), deferred.endsAt);
      return false;
    }
    this.#endDeferral(followed);
    for (const change of changes) this.#reviewFaults(followed, change);
    for (const variant of VARIANTS) simulations[variant].see(changes, this.#now);
    return true;
  }

  #beginDeferral(followed: ClusterReplay): DeferredChanges | null {
    const { simulations, comparison } = followed;
    const { facts } = followed.history;
    const isAtRest = simulations.current.isAtRest && simulations.draft.isAtRest && comparison.isEmpty;
    if (!isAtRest || facts === null || this.setup.onChanges) return null;
    if (VARIANTS.some((variant) => this.#fleets[variant].incidents.detector.hasSuspects)) return null;
    this.#deferring.add(followed);
    return new DeferredChanges(
      VARIANTS.flatMap((variant) => everyRule(simulations[variant].rules, facts)),
      simulations.current.smallestCohort / 2,
      this.#now,
    );
  }

  #endDeferral(followed: ClusterReplay): void {
    const missed = followed.deferred?.missed();
    if (missed === undefined) return;
    followed.deferred = null;
    this.#deferring.delete(followed);
    this.#deferralEnds.cancel(String(followed.cluster.id));
    for (const variant of VARIANTS) followed.simulations[variant].catchUp(missed);
  }

  #endEveryDeferral(): void {
    for (const followed of this.#deferring) this.#resume(followed);
  }

  #resume(followed: ClusterReplay): void {
    this.#endDeferral(followed);
    for (const variant of VARIANTS) this.#fleets[variant].resume(followed.simulations[variant], this.#now);
  }

  #fleet(name: Variant, policies: Iterable<ClusterRules["policies"][number] | null>): FleetSimulation {
    const native = [...policies].filter((policy) => policy?.spec.delivery === "Native");
    return new FleetSimulation({
      budgets: this.setup.budgets,
      replacementMs: this.setup.replacementSeconds * 1000,
      unbudgeted: new Set(native.map((policy) => `${policy?.name}@${policy?.version}`)),
      blindUntil: (clusterId, now) =>
        this.#clusters.get(clusterId)?.cluster.blindSpots.find(([from, to]) => from < now && now < to)?.[1] ?? null,
      onSuspicion: () => this.#endEveryDeferral(),
      onChanges: (clusterId, changes) => {
        this.#noteStarts(name, clusterId, changes);
        this.setup.onChanges?.(name, clusterId, changes);
      },
    });
  }

  #follow(cluster: ReplayedCluster): void {
    const { drafts, fromAt } = this.setup;
    const history = new HistoryReader();
    const simulationUnder = (rules: ClusterRules): ClusterSimulation =>
      new ClusterSimulation(
        cluster,
        { ...rules, policies: rules.policies.map(asEnforced), incidents: [] },
        history,
        drafts,
        !this.setup.onChanges,
      );
    const simulations = {
      current: simulationUnder(cluster.rules),
      draft: simulationUnder(withVersions(cluster.rules, drafts)),
    };
    for (const variant of VARIANTS) this.#fleets[variant].add(simulations[variant]);
    const comparison = new RepairComparison(simulations, (repair) => this.#findings.push(repair));
    const gap = { fromAt, reason: "The cluster was not followed yet, or this part of its history has expired." };
    this.#clusters.set(cluster.id, { cluster, history, simulations, comparison, deferred: null, gap });
  }

  #noteStarts(variant: Variant, clusterId: number, { events, remediations }: Changes): void {
    if (remediations.length === 0) return;
    for (const { type, remediationId, occurredAt } of events) {
      const repair = type === "REMEDIATION_STARTED" && remediations.find(({ id }) => id === remediationId);
      if (repair) this.#clusters.get(clusterId)?.comparison.started(variant, repair, occurredAt);
    }
  }

  #reviewFaults({ comparison, history }: ClusterReplay, change: ViewChange): void {
    const review = (uid: string): void => {
      if (comparison.has(uid)) comparison.review(uid, history.observationOf(uid), history.facts, this.#now);
    };
    if (change.kind === "machine") review(change.observation.machine.uid);
    else if (change.kind === "machineGone") review(change.uid);
    else if (change.kind === "synced") comparison.uids.forEach(review);
  }

  #noteView(followed: ClusterReplay, { at, data: { view } }: Extract<FactEntry, { kind: "CLUSTER" }>): void {
    if (view.kind === "fresh") this.#endGap(followed, at);
    else if (view.kind === "stale" && (followed.gap === null || at < this.setup.fromAt)) {
      followed.gap = { fromAt: Math.max(view.sinceAt, this.setup.fromAt), reason: view.reason };
    }
  }

  #endGap(followed: ClusterReplay, toAt: Instant): void {
    const { gap, cluster } = followed;
    followed.gap = null;
    if (gap === null || gap.fromAt >= toAt) return;
    followed.comparison.gapEndedAt = toAt;
    this.#findings.push({ kind: "GAP", clusterId: cluster.id, clusterName: cluster.name, ...gap, toAt });
  }
}
