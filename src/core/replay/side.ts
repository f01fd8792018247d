import { Schedule } from "../engine/schedule.ts";
import { deferClaims } from "../incidents/claims.ts";
import type { Instant } from "../model/basics.ts";
import type { Claim, ClaimAnswer } from "../model/budget.ts";
import type { Changes } from "../model/record.ts";
import type { Hold } from "../model/verdict.ts";
import { ReplayedIncidents } from "./incidents.ts";
import { type BudgetTerms, Ledger } from "./ledger.ts";
import type { Stage } from "./stage.ts";

export interface SideOptions {
  budgets: readonly BudgetTerms[];
  replacementMs: number;
  /** The versions, as `name@version`, that Cluster API enforces, and so no budget limits. */
  unbudgeted: ReadonlySet<string>;
  /** If contact with the cluster had been lost by then, the time at which that was noticed. */
  blindUntil(clusterId: number, now: Instant): Instant | null;
  onChanges(clusterId: number, changes: Changes): void;
  /** An incident may be starting, so every change that has been kept from a stage must reach it, through `resume`. */
  onSuspicion(): void;
}

const BUDGET_ALARM = "budgets";
const INCIDENT_ALARM = "incidents";
/** A pass can cause another at the same instant: a write, its report, the next step. */
const PASSES_PER_INSTANT = 50;

/** The fleet under one set of policies, driven as the live service drives it. */
export class Side {
  readonly incidents = new ReplayedIncidents();
  readonly #stages = new Map<string, Stage>();
  readonly #schedule = new Schedule();
  readonly #ledger: Ledger;
  readonly #refused = new Set<Stage>();
  #now: Instant = -Infinity;

  constructor(private readonly options: SideOptions) {
    this.#ledger = new Ledger(options.budgets);
  }

  add(stage: Stage): void {
    this.#stages.set(String(stage.cluster.id), stage);
  }

  wake({ cluster }: Stage, at: Instant): void {
    this.#schedule.wake(String(cluster.id), at);
  }

  /** For a stage that has just been given changes out of turn. */
  resume(stage: Stage, at: Instant): void {
    const now = Math.max(at, this.#now);
    this.incidents.count(stage.cluster.id, stage.takeCensus(), now);
    this.wake(stage, now);
  }

  /** Does whatever falls due before a time. */
  runUntil(at: Instant): void {
    for (let next = this.#schedule.nextAt(); next !== null && next < at; next = this.#schedule.nextAt())
      this.step([], next);
  }

  /** Judges the stages that have just been fed, and those that are due. */
  step(fed: readonly Stage[], now: Instant): void {
    this.#now = now;
    const due = this.#schedule.takeDue(now);
    let stages = due.length === 0 ? fed : [...new Set([...fed, ...due.flatMap((key) => this.#stages.get(key) ?? [])])];
    for (let pass = 0; pass < PASSES_PER_INSTANT; pass++) {
      stages = this.#pass(stages, now);
      if (this.#ledger.release(now)) {
        for (const stage of this.#refused) stage.engine.budgetsChanged();
        stages = [...new Set([...stages, ...[...this.#refused].filter((stage) => !stage.isAtRest)])];
        this.#refused.clear();
      }
      if (stages.length === 0) break;
    }
    for (const stage of stages) this.wake(stage, now + 1000);
    this.#schedule.wake(BUDGET_ALARM, this.#ledger.nextRoomAt(now));
    this.#schedule.wake(INCIDENT_ALARM, this.incidents.detector.nextAnnouncementAt);
  }

  /** Returns the stages that still have work at this instant. */
  #pass(stages: readonly Stage[], now: Instant): Stage[] {
    const claims: Claim[] = [];
    for (const stage of stages) {
      stage.bringReplacements(now);
      for (const claim of stage.engine.advance(now)) claims.push(claim);
      this.incidents.count(stage.cluster.id, stage.takeCensus(), now);
    }
    if (this.incidents.detector.hasSuspects) this.options.onSuspicion();
    if (this.incidents.review(now)) {
      // The claims are left unanswered, and are made again under the new rules.
      for (const stage of this.#stages.values()) stage.setIncidents(this.incidents.detector.open, now);
      return [...this.#stages.values()];
    }
    const answers = claims.length === 0 ? null : this.#answer(claims, now);
    const unfinished: Stage[] = [];
    for (const stage of stages) {
      const own = answers?.get(stage.cluster.id);
      if (own) stage.engine.settle(own, now);
      if (own?.some(({ holds }) => holds.length > 0)) this.#refused.add(stage);
      stage.write(now, this.options.replacementMs);
      this.#drain(stage);
      const dueAt = stage.nextDueAt();
      if (dueAt === null) this.#schedule.cancel(String(stage.cluster.id));
      else if (dueAt <= now) unfinished.push(stage);
      else this.wake(stage, dueAt);
    }
    return unfinished;
  }

  #answer(claims: readonly Claim[], now: Instant): Map<number, ClaimAnswer[]> {
    const answers: ClaimAnswer[] = [];
    const budgeted: Claim[] = [];
    for (const claim of claims) {
      const { clusterId, machineUid, traits } = claim;
      const untilAt = this.options.blindUntil(clusterId, now);
      if (untilAt !== null) answers.push({ clusterId, machineUid, holds: [blindHold(untilAt)] });
      else if (this.options.unbudgeted.has(traits.policyVersion ?? ""))
        answers.push({ clusterId, machineUid, holds: [] });
      else budgeted.push(claim);
    }
    const { waiting, ready } = deferClaims(budgeted, (clusterId) => this.incidents.detector.waitFor(clusterId, now));
    const byCluster = new Map<number, ClaimAnswer[]>();
    for (const answer of [...answers, ...waiting, ...this.#ledger.admit(ready, now)]) {
      const ofCluster = byCluster.get(answer.clusterId) ?? [];
      ofCluster.push(answer);
      byCluster.set(answer.clusterId, ofCluster);
    }
    return byCluster;
  }

  #drain(stage: Stage): void {
    const changes = stage.engine.drain();
    if (changes === null) return;
    stage.note(changes);
    for (const record of changes.machines) this.#ledger.note(stage.cluster.id, record);
    this.options.onChanges(stage.cluster.id, changes);
  }
}

/** A real repair needs a live read, which would have failed. */
function blindHold(untilAt: Instant): Hold {
  return { code: "STALE_DATA", message: "The cluster could not be read.", untilAt, endsWhen: "It can be read again." };
}
