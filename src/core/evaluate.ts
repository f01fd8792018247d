import { isCondemned, isSound, judge } from "./judge/judge.ts";
import { lifecycleOf } from "./judge/lifecycle.ts";
import { type Check, createPlanner } from "./judge/plan.ts";
import { updateTimers } from "./judge/timers.ts";
import { triggerAllowance } from "./limits.ts";
import type { Instant, Labels } from "./model/basics.ts";
import type { ClusterFacts, Observation } from "./model/facts.ts";
import type { PolicyVersion } from "./model/policy.ts";
import type { CheckSource, CheckVerdict } from "./model/verdict.ts";

export interface EvaluatedMachine {
  observation: Observation;
  verdict: CheckVerdict;
  /** Another policy selects it with the same priority. */
  conflict: boolean;
  /** Whether the check would hand it over. Brakes that need a history do not apply. */
  remediate: boolean;
}

export interface Evaluation {
  source: CheckSource;
  paused: boolean;
  expectedMachines: number;
  currentHealthy: number;
  remediationAllowed: boolean;
  remediationsAllowed: number;
  machines: EvaluatedMachine[];
  warnings: string[];
}

interface Cluster {
  labels: Labels;
  facts: ClusterFacts;
  observations: Observation[];
}

type Judged = Omit<EvaluatedMachine, "remediate">;

/** Judges one snapshot with no past: a result for each mirrored check, then for each policy that selects the cluster. */
export function evaluateCluster(
  { labels, facts, observations }: Cluster,
  policies: PolicyVersion[],
  now: Instant,
): Evaluation[] {
  const planner = createPlanner(policies, labels, facts);
  const judged = new Map(planner.checks.map((check) => [check.key, { check, machines: new Array<Judged>() }]));
  for (const observation of observations) {
    const plan = planner.planFor(observation.machine);
    const timers = updateTimers(plan, undefined, { observation, previous: null, gapFromAt: null, now });
    const { checks } = judge(plan, { observation, facts, memory: { timers }, now }).verdict;
    plan.checks.forEach((check, index) => {
      const verdict = checks[index];
      const conflict = check.source.kind === "policy" && plan.policies.length > 1;
      if (verdict !== undefined) judged.get(check.key)?.machines.push({ observation, verdict, conflict });
    });
  }
  return [...judged.values()].map(({ check, machines }) => summarise(check, machines, facts.paused || check.paused));
}

function isSpared(observation: Observation): boolean {
  const { phase } = lifecycleOf(observation, {});
  return phase === "LEAVING" || phase === "UPDATING" || observation.machine.pairingDoubt !== undefined;
}

function summarise(check: Check, machines: Judged[], paused: boolean): Evaluation {
  const targets = machines.filter(({ verdict }) => verdict.state !== "SKIPPED");
  const currentHealthy = targets.filter(({ verdict, observation }) => isSound(verdict, observation)).length;
  const { allowed, remaining } = triggerAllowance(check.triggerIf, targets.length, currentHealthy);
  const handedOver = ({ verdict, observation, conflict }: Judged): boolean =>
    allowed &&
    !paused &&
    !conflict &&
    isCondemned(verdict) &&
    observation.machine.deletingSince === null &&
    !(check.ours && isSpared(observation));
  return {
    source: check.source,
    paused,
    expectedMachines: targets.length,
    currentHealthy,
    remediationAllowed: allowed,
    remediationsAllowed: remaining,
    machines: machines.map((machine) => ({ ...machine, remediate: handedOver(machine) })),
    warnings: [...new Set([...check.healthy.warnings, ...machines.flatMap(({ verdict }) => verdict.warnings)])],
  };
}
