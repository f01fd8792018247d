import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { equal } from "../core/equal.ts";
import { createPlanner } from "../core/judge/plan.ts";
import type { ClusterFacts, Observation, ViewChange } from "../core/model/facts.ts";
import type { ClusterRules } from "../core/model/rules.ts";
import { compilePolicy } from "../core/policy/compile.ts";
import type { Rule } from "../core/policy/rules.ts";
import { matchesSelector } from "../core/selector.ts";

interface Run {
  rule: Rule;
  observation: Observation;
}

/** A few milliseconds' worth, which the engine may run by itself. */
const STEPS_IN_ONE_TURN = 20_000;
const SLICE_MS = 10;
/** A repair takes dozens of round trips, so a pause of one tick after each slice would make it wait dozens of times. */
const REST_PER_MS = 2;
/** Changes that keep arriving faster than their expressions run must not keep the cluster from being judged. */
const MAX_ROUNDS = 3;

/** The clusters of this process take turns, a slice each. */
const oneAtATime = pLimit(1);

/**
 * An engine judges a whole cluster in one call, which under a costly expression would stall every other cluster. So the
 * expressions are first run here, in short slices. They remember their results, and the engine's own runs are free.
 */
export class ExpressionBacklog {
  /** Null if no policy for this cluster has an expression. */
  private rules: Pick<ClusterRules, "policies" | "labels"> | null = null;
  private facts: ClusterFacts | null = null;
  private observations: Observation[] = [];
  private concernsAll = false;
  private running = false;
  private rounds = 0;

  constructor(private readonly onDone: () => void) {}

  setRules(rules: ClusterRules): void {
    const policies = rules.policies.filter(({ spec }) => matchesSelector(spec.clusterSelector, rules.labels));
    const hasExpressions = policies.some((policy) => compilePolicy(policy).ruleSet.rules.some(({ cost }) => cost > 0));
    const next = hasExpressions ? { policies, labels: rules.labels } : null;
    this.concernsAll ||= !equal(this.rules, next);
    this.rules = next;
  }

  see(change: ViewChange): void {
    if (change.kind === "synced" || change.kind === "cluster") this.facts = change.facts;
    if (change.kind === "cluster") this.concernsAll = true;
    if (change.kind === "synced") this.observations = [...change.observations];
    if (change.kind === "machine") this.observations.push(change.observation);
  }

  clear(): void {
    [this.rules, this.observations] = [null, []];
  }

  /** False if the engine's turn must wait for `onDone`. `known` gives the Machines that the engine already has. */
  isDone(known: () => Observation[]): boolean {
    if (this.running) return false;
    const runs = this.takeRuns(known);
    const steps = runs.reduce((total, { rule }) => total + rule.cost, 0);
    this.rounds = steps > STEPS_IN_ONE_TURN && this.rounds < MAX_ROUNDS ? this.rounds + 1 : 0;
    if (this.rounds > 0) void this.runInSlices(runs.reverse());
    return this.rounds === 0;
  }

  private takeRuns(known: () => Observation[]): Run[] {
    const { rules, facts, observations, concernsAll } = this;
    [this.observations, this.concernsAll] = [[], false];
    if (rules === null || facts === null) return [];
    const planner = createPlanner(rules.policies, rules.labels, facts);
    return [...(concernsAll ? known() : []), ...observations].flatMap((observation) =>
      planner
        .planFor(observation.machine)
        .checks.flatMap(({ ruleSet }) => ruleSet.rules)
        .flatMap((rule) => (rule.cost > 0 ? { rule, observation } : [])),
    );
  }

  /** Takes the runs from the end. */
  private async runInSlices(runs: Run[]): Promise<void> {
    this.running = true;
    while (runs.length > 0 && this.rules !== null) {
      await oneAtATime(async () => {
        const beganAt = performance.now();
        for (let run = runs.pop(); run; run = performance.now() - beganAt < SLICE_MS ? runs.pop() : undefined)
          run.rule.match(run.observation);
        const restMs = (performance.now() - beganAt) * REST_PER_MS;
        if (restMs >= 1) await sleep(restMs);
      });
    }
    this.running = false;
    this.onDone();
  }
}
