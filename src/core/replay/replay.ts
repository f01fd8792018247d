import { Schedule } from "../engine/schedule.ts";
import { takeAll } from "../lists.ts";
import type { Instant } from "../model/basics.ts";
import type { ViewChange } from "../model/facts.ts";
import type { Changes } from "../model/record.ts";
import type { ClusterRules } from "../model/rules.ts";
import { everyRule } from "../preview/quiet.ts";
import { type Supposition, suppose } from "../preview/shadow.ts";
import type { BudgetTerms } from "./ledger.ts";
import { Lull } from "./lull.ts";
import type { FactEntry, ReplayedIncident, ReplayFinding } from "./model.ts";
import { asEnforced } from "./native.ts";
import { Side } from "./side.ts";
import { type SideName, Spells } from "./spells.ts";
import { Stage } from "./stage.ts";
import { Timeline } from "./timeline.ts";

export interface ReplayedCluster {
  id: number;
  name: string;
  rules: ClusterRules;
  /** In order: the stretches between the last contact and the entry that records its loss, such as our own downtime. */
  blindSpots: readonly (readonly [Instant, Instant])[];
}

export interface ReplaySetup {
  clusters: readonly ReplayedCluster[];
  drafts: Supposition;
  budgets: readonly BudgetTerms[];
  replacementSeconds: number;
  fromAt: Instant;
  /** Told of everything that either side would have recorded. Every change is then judged, which is far slower. */
  onChanges?: (side: SideName, clusterId: number, changes: Changes) => void;
}

interface Followed {
  cluster: ReplayedCluster;
  timeline: Timeline;
  stages: Record<SideName, Stage>;
  spells: Spells;
  lull: Lull | null;
  gap: { fromAt: Instant; reason: string } | null;
}

const SIDES = ["current", "draft"] as const;

/**
 * Runs history through the policies in force and through the drafts, side by side. It holds each Machine's latest
 * facts and no more, so its memory depends on the size of the fleet and not on the length of the range.
 */
export class Replay {
  readonly #clusters = new Map<number, Followed>();
  readonly #sides: Record<SideName, Side>;
  /** The clusters with entries at `#now`, which is judged when a later entry shows that it is complete. */
  readonly #fed = new Set<Followed>();
  readonly #inLull = new Set<Followed>();
  readonly #lullEnds = new Schedule();
  #now: Instant;
  #findings: ReplayFinding[] = [];

  constructor(private readonly setup: ReplaySetup) {
    this.#now = setup.fromAt;
    const policies = [...new Set(setup.clusters.flatMap(({ rules }) => rules.policies))];
    this.#sides = {
      current: this.#side("current", policies),
      draft: this.#side("draft", [...policies, ...setup.drafts.values()]),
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
      followed.timeline.add(entry);
      this.#fed.add(followed);
    }
  }

  /** Judges what has been fed, and lets the time pass up to just before `at`. */
  judgeUntil(at: Instant): void {
    const fed: Followed[] = [];
    for (const followed of takeAll(this.#fed)) if (this.#deliver(followed)) fed.push(followed);
    for (const key of this.#lullEnds.takeDue(at - 1)) {
      const followed = this.#clusters.get(Number(key));
      if (!followed?.lull) continue;
      this.#resume(followed);
    }
    for (const side of SIDES) {
      if (fed.length > 0)
        this.#sides[side].step(
          fed.map(({ stages }) => stages[side]),
          this.#now,
        );
      this.#sides[side].runUntil(at);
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
      for (const uid of followed.spells.uids) followed.spells.close(uid, "UNRESOLVED", toAt);
    }
  }

  /** Those that the drafts would have had so far. */
  get incidents(): ReplayedIncident[] {
    return this.#sides.draft.incidents.found;
  }

  /** Hands over what has been found since the last call. */
  takeFindings(): ReplayFinding[] {
    const findings = this.#findings;
    this.#findings = [];
    return findings;
  }

  /** Returns whether the cluster's engines were given anything. */
  #deliver(followed: Followed): boolean {
    const { cluster, timeline, stages } = followed;
    const { isMinor } = timeline;
    const changes = timeline.take();
    const lull = isMinor ? (followed.lull ??= this.#beginLull(followed)) : null;
    if (lull) {
      lull.hold(changes, this.#now);
      if (lull.endsAt === Infinity) this.#lullEnds.cancel(String(cluster.id));
      else this.#lullEnds.wake(String(cluster.id), lull.endsAt);
      return false;
    }
    this.#endLull(followed);
    for (const change of changes) this.#reviewSpells(followed, change);
    for (const side of SIDES) stages[side].see(changes, this.#now);
    return true;
  }

  #beginLull(followed: Followed): Lull | null {
    const { stages, spells } = followed;
    const { facts } = followed.timeline;
    const isAtRest = stages.current.isAtRest && stages.draft.isAtRest && spells.isEmpty;
    if (!isAtRest || facts === null || this.setup.onChanges) return null;
    if (SIDES.some((side) => this.#sides[side].incidents.detector.hasSuspects)) return null;
    this.#inLull.add(followed);
    return new Lull(
      SIDES.flatMap((side) => everyRule(stages[side].rules, facts)),
      stages.current.smallestCohort / 2,
      this.#now,
    );
  }

  #endLull(followed: Followed): void {
    const missed = followed.lull?.missed();
    if (missed === undefined) return;
    followed.lull = null;
    this.#inLull.delete(followed);
    this.#lullEnds.cancel(String(followed.cluster.id));
    for (const side of SIDES) followed.stages[side].catchUp(missed);
  }

  #endEveryLull(): void {
    for (const followed of this.#inLull) this.#resume(followed);
  }

  #resume(followed: Followed): void {
    this.#endLull(followed);
    for (const side of SIDES) this.#sides[side].resume(followed.stages[side], this.#now);
  }

  #side(name: SideName, policies: Iterable<ClusterRules["policies"][number] | null>): Side {
    const native = [...policies].filter((policy) => policy?.spec.delivery === "Native");
    return new Side({
      budgets: this.setup.budgets,
      replacementMs: this.setup.replacementSeconds * 1000,
      unbudgeted: new Set(native.map((policy) => `${policy?.name}@${policy?.version}`)),
      blindUntil: (clusterId, now) =>
        this.#clusters.get(clusterId)?.cluster.blindSpots.find(([from, to]) => from < now && now < to)?.[1] ?? null,
      onSuspicion: () => this.#endEveryLull(),
      onChanges: (clusterId, changes) => {
        this.#noteStarts(name, clusterId, changes);
        this.setup.onChanges?.(name, clusterId, changes);
      },
    });
  }

  #follow(cluster: ReplayedCluster): void {
    const { drafts, fromAt } = this.setup;
    const timeline = new Timeline();
    const stageUnder = (rules: ClusterRules): Stage =>
      new Stage(
        cluster,
        { ...rules, policies: rules.policies.map(asEnforced), incidents: [] },
        timeline,
        drafts,
        !this.setup.onChanges,
      );
    const stages = { current: stageUnder(cluster.rules), draft: stageUnder(suppose(cluster.rules, drafts)) };
    for (const side of SIDES) this.#sides[side].add(stages[side]);
    const spells = new Spells(stages, (repair) => this.#findings.push(repair));
    const gap = { fromAt, reason: "The cluster was not followed yet, or this part of its history has expired." };
    this.#clusters.set(cluster.id, { cluster, timeline, stages, spells, lull: null, gap });
  }

  #noteStarts(side: SideName, clusterId: number, { events, remediations }: Changes): void {
    if (remediations.length === 0) return;
    for (const { type, remediationId, occurredAt } of events) {
      const repair = type === "REMEDIATION_STARTED" && remediations.find(({ id }) => id === remediationId);
      if (repair) this.#clusters.get(clusterId)?.spells.started(side, repair, occurredAt);
    }
  }

  #reviewSpells({ spells, timeline }: Followed, change: ViewChange): void {
    const review = (uid: string): void => {
      if (spells.has(uid)) spells.review(uid, timeline.observationOf(uid), timeline.facts, this.#now);
    };
    if (change.kind === "machine") review(change.observation.machine.uid);
    else if (change.kind === "machineGone") review(change.uid);
    else if (change.kind === "synced") spells.uids.forEach(review);
  }

  #noteView(followed: Followed, { at, data: { view } }: Extract<FactEntry, { kind: "CLUSTER" }>): void {
    if (view.kind === "fresh") this.#endGap(followed, at);
    else if (view.kind === "stale" && (followed.gap === null || at < this.setup.fromAt)) {
      followed.gap = { fromAt: Math.max(view.sinceAt, this.setup.fromAt), reason: view.reason };
    }
  }

  #endGap(followed: Followed, toAt: Instant): void {
    const { gap, cluster } = followed;
    followed.gap = null;
    if (gap === null || gap.fromAt >= toAt) return;
    followed.spells.gapEndedAt = toAt;
    this.#findings.push({ kind: "GAP", clusterId: cluster.id, clusterName: cluster.name, ...gap, toAt });
  }
}
