import { Schedule } from "../engine/schedule.ts";
import { deferClaims } from "../incidents/claims.ts";
import { groupBy } from "../lists.ts";
import type { Instant } from "../model/basics.ts";
import type { BudgetTerms, Claim, ClaimAnswer } from "../model/budget.ts";
import type { Changes } from "../model/record.ts";
import type { Hold } from "../model/verdict.ts";
import { ReplayedIncidents } from "./incidents.ts";
import { SimulatedBudgets } from "./budgets.ts";
import type { ClusterSimulation } from "./cluster-simulation.ts";

export interface FleetSimulationOptions {
  budgets: readonly BudgetTerms[];
  replacementMs: number;
  /** The versions, as `name@version`, that Cluster API enforces, and so no budget limits. */
  unbudgeted: ReadonlySet<string>;
  /** If contact with the cluster had been lost by then, the time at which that was noticed. */
  blindUntil(clusterId: number, now: Instant): Instant | null;
  onChanges(clusterId: number, changes: Changes): void;
  /** An incident may be starting, so every change that has been deferred must reach its cluster, through `resume`. */
  onSuspicion(): void;
}

const BUDGET_ALARM = "budgets";
const INCIDENT_ALARM = "incidents";
/** A pass can cause another at the same instant: a write, its report, the next step. */
const PASSES_PER_INSTANT = 50;

/** The fleet under one set of policies, driven as the live service drives it. */
export class FleetSimulation {
  readonly incidents = new ReplayedIncidents();
  readonly #simulations = new Map<string, ClusterSimulation>();
  readonly #schedule = new Schedule();
  readonly #budgets: SimulatedBudgets;
  readonly #refused = new Set<ClusterSimulation>();
  #now: Instant = -Infinity;

  constructor(private readonly options: FleetSimulationOptions) {
    this.#budgets = new SimulatedBudgets(options.budgets);
  }

  add(simulation: ClusterSimulation): void {
    this.#simulations.set(String(simulation.cluster.id), simulation);
  }

  wake({ cluster }: ClusterSimulation, at: Instant): void {
    this.#schedule.wake(String(cluster.id), at);
  }

  /** For a cluster that has just been given its deferred changes. */
  resume(simulation: ClusterSimulation, at: Instant): void {
    const now = Math.max(at, this.#now);
    this.incidents.count(simulation.cluster.id, simulation.takeCensus(), now);
    this.wake(simulation, now);
  }

  /** Does whatever falls due before a time. */
  runUntil(at: Instant): void {
    for (let next = this.#schedule.nextAt(); next !== null && next < at; next = this.#schedule.nextAt())
      this.step([], next);
  }

  /** Judges the clusters that have just been fed, and those that are due. */
  step(fed: readonly ClusterSimulation[], now: Instant): void {
    this.#now = now;
    const due = this.#schedule.takeDue(now);
    let simulations =
      due.length === 0 ? fed : [...new Set([...fed, ...due.flatMap((key) => this.#simulations.get(key) ?? [])])];
    for (let pass = 0; pass < PASSES_PER_INSTANT; pass++) {
      simulations = this.#pass(simulations, now);
      if (this.#budgets.release(now)) {
        for (const simulation of this.#refused) simulation.engine.budgetsChanged();
        const active = [...this.#refused].filter(({ isAtRest }) => !isAtRest);
        simulations = [...new Set([...simulations, ...active])];
        this.#refused.clear();
      }
      if (simulations.length === 0) break;
    }
    for (const simulation of simulations) this.wake(simulation, now + 1000);
    this.#schedule.wake(BUDGET_ALARM, this.#budgets.nextRoomAt(now));
    this.#schedule.wake(INCIDENT_ALARM, this.incidents.detector.nextAnnouncementAt);
  }

  /** Returns the clusters that still have work at this instant. */
  #pass(simulations: readonly ClusterSimulation[], now: Instant): ClusterSimulation[] {
    const claims: Claim[] = [];
    for (const simulation of simulations) {
      simulation.bringReplacements(now);
      for (const claim of simulation.engine.advance(now)) claims.push(claim);
      this.incidents.count(simulation.cluster.id, simulation.takeCensus(), now);
    }
    if (this.incidents.detector.hasSuspects) this.options.onSuspicion();
    if (this.incidents.review(now)) {
      // The claims are left unanswered, and are made again under the new rules.
      for (const simulation of this.#simulations.values()) simulation.setIncidents(this.incidents.detector.open, now);
      return [...this.#simulations.values()];
    }
    const answers = claims.length === 0 ? null : this.#answer(claims, now);
    const unfinished: ClusterSimulation[] = [];
    for (const simulation of simulations) {
      const own = answers?.get(simulation.cluster.id);
      if (own) simulation.engine.settle(own, now);
      if (own?.some(({ holds }) => holds.length > 0)) this.#refused.add(simulation);
      simulation.write(now, this.options.replacementMs);
      this.#drain(simulation);
      const dueAt = simulation.nextDueAt();
      if (dueAt === null) this.#schedule.cancel(String(simulation.cluster.id));
      else if (dueAt <= now) unfinished.push(simulation);
      else this.wake(simulation, dueAt);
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
    return groupBy([...answers, ...waiting, ...this.#budgets.admit(ready, now)], ({ clusterId }) => clusterId);
  }

  #drain(simulation: ClusterSimulation): void {
    const changes = simulation.engine.drain();
    if (changes === null) return;
    simulation.note(changes);
    for (const record of changes.machines) this.#budgets.note(simulation.cluster.id, record);
    this.options.onChanges(simulation.cluster.id, changes);
  }
}

/** A real repair needs a live read, which would have failed. */
function blindHold(untilAt: Instant): Hold {
  return { code: "STALE_DATA", message: "The cluster could not be read.", untilAt, endsWhen: "It can be read again." };
}
