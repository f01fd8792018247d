import type { Instant } from "../model/basics.ts";
import type { Observation } from "../model/facts.ts";
import type { ConditionRule, RuleBase } from "../model/policy.ts";

export type Match =
  /**
   * `stamp` is when it began, by the cluster's own timestamp. A fault that we only hear of gives `dueAt`, in place of the
   * stamp plus the timeout; null if the rule cannot fire until we hear more.
   */
  | { kind: "bad"; message: string; stamp: Instant | null; dueAt?: Instant | null }
  | { kind: "good" }
  /** There is no Node to look at. */
  | { kind: "unseen" }
  | { kind: "error"; message: string };

export const GOOD: Match = { kind: "good" };
export const UNSEEN: Match = { kind: "unseen" };

/** Cluster API's reasons for an unhealthy Machine, in the order in which one hides another. */
export const REASONS = [
  "HasRemediateAnnotation",
  "MachineHasFailure",
  "UnhealthyMachine",
  "NodeDeleted",
  "NodeStartupTimeout",
  "UnhealthyNode",
] as const;
export type Reason = (typeof REASONS)[number];

export interface Matcher {
  /** The rule in short, such as "Ready=False". */
  label: string;
  subject: string;
  withinSeconds: number | null;
  /**
   * Names our own record of when it matched, and is null for a rule timed by `lastTransitionTime`. It leaves the
   * timeout out, so that a policy edit keeps the timer running.
   */
  timerKey: string | null;
  /** For statistics and advice; null if the rule tests no single condition. */
  condition: (ConditionRule & { on: "NODE" | "MACHINE" }) | null;
  /** In an expression's steps. A rule that has a cost is run ahead of the engine, and must remember its results. */
  cost: number;
  /** It may read only the observation, since that is all that a replay has. */
  match(observation: Observation): Match;
}

export interface RuleKind<Name extends string, List extends string, Spec extends RuleBase> {
  kind: Name;
  /** Its list under `spec.checks`. */
  list: List;
  reason: Reason;
  /** Ready Nodes that match one such rule add up to an outage or an incident. */
  countsInOutage: boolean;
  /** A MachineHealthCheck has this list too. If not, a policy that uses it cannot be exported or delivered natively. */
  inClusterApi: boolean;
  /** How late we may learn that such a fault has ended. The end of an outage, and a step that may have cured it, wait this long. */
  lagSeconds: number;
  compile(spec: Spec): Matcher;
}
