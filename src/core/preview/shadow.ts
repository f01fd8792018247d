import { createEngine } from "../engine/index.ts";
import { createPlanner, type Plan, type Planner } from "../judge/plan.ts";
import type { Instant } from "../model/basics.ts";
import type { ClusterEngine } from "../model/engine.ts";
import type { ClusterFacts, Observation } from "../model/facts.ts";
import type { PolicyVersion } from "../model/policy.ts";
import type { MachineRecord, Remembered } from "../model/record.ts";
import type { ClusterRules } from "../model/rules.ts";
import { selectsCluster } from "../policy/govern.ts";
import { condemns, type Effect, effectOf, type MachineAssessment, worsening } from "./effect.ts";
import { staysAtRest } from "./at-rest.ts";
import { type Loss, lossBetween, lostRepair } from "./loss.ts";

/** Versions to suppose in force, by policy name. Null: none is. */
export type PolicyVersions = ReadonlyMap<string, PolicyVersion | null>;

export interface MachineChange {
  uid: string;
  name: string;
  effect: Effect;
  /** Also where `effect` condemns it: a policy can do both. */
  loss: Loss | null;
  before: MachineAssessment;
  after: MachineAssessment;
}

/** One Machine under two sets of versions. */
export interface Comparison {
  before: MachineRecord;
  after: MachineRecord;
  loss: Loss | null;
}

export interface Sides {
  before: PolicyVersions;
  after: PolicyVersions;
}

/** What to judge: a cluster as it is stored, or some Machines as they once were, with nothing remembered. */
export type ShadowInput =
  { kind: "stored"; remembered: Remembered } | { kind: "observed"; facts: ClusterFacts; observations: Observation[] };

const NOTHING_REMEMBERED: Remembered = { cluster: null, machines: [], remediations: [] };

export function shadowEngine(
  cluster: { id: number; name: string },
  rules: ClusterRules,
  { remembered = NOTHING_REMEMBERED, skipHistory = false } = {},
): ClusterEngine {
  let made = 0;
  const newId = (): string => `shadow-${++made}`;
  return createEngine({ clusterId: cluster.id, clusterName: cluster.name, rules, remembered, newId, skipHistory });
}

export function withVersions(rules: ClusterRules, supposed: PolicyVersions): ClusterRules {
  const others = rules.policies.filter(({ name }) => !supposed.has(name));
  const policies = [...others, ...supposed.values()].filter((policy) => policy !== null);
  return { ...rules, policies, trippedBudgets: [] };
}

/** What native delivery wrote for these policies would give way to the supposed versions. */
export function withoutDelivered(facts: ClusterFacts, supposed: PolicyVersions): ClusterFacts {
  const mirroredChecks = facts.mirroredChecks.filter((check) => !supposed.has(check.deliveredPolicy?.name ?? ""));
  return mirroredChecks.length === facts.mirroredChecks.length ? facts : { ...facts, mirroredChecks };
}

function factsOf(subject: ShadowInput): ClusterFacts | null {
  return subject.kind === "observed" ? subject.facts : (subject.remembered.cluster?.facts ?? null);
}

/** Every claim is granted: a budget only paces repairs, and must not hide them. */
export function judgeInShadow(
  subject: ShadowInput,
  facts: ClusterFacts,
  rules: ClusterRules,
  now: Instant,
): Iterable<MachineRecord> {
  const remembered = subject.kind === "stored" ? subject.remembered : NOTHING_REMEMBERED;
  const cluster = remembered.cluster && { ...remembered.cluster, facts };
  const engine = shadowEngine({ id: 0, name: "" }, rules, {
    remembered: { ...remembered, cluster },
    skipHistory: true,
  });
  if (subject.kind === "observed") engine.see({ kind: "synced", facts, observations: subject.observations }, now);
  const answers = engine.advance(now).map(({ clusterId, machineUid }) => ({ clusterId, machineUid, holds: [] }));
  engine.settle(answers, now);
  return engine.machines();
}

export function judgeWithVersions(
  subject: ShadowInput,
  rules: ClusterRules,
  supposed: PolicyVersions,
  now: Instant,
): Map<string, MachineRecord> {
  const records = new Map<string, MachineRecord>();
  const stored = factsOf(subject);
  if (stored === null) return records;
  const facts = withoutDelivered(stored, supposed);
  const all = withVersions(rules, supposed);
  // Most clusters have nothing wrong with them, and building an engine costs more than seeing that.
  const known =
    subject.kind === "stored" && staysAtRest(subject.remembered.machines, all, facts)
      ? subject.remembered.machines
      : null;
  for (const record of known ?? judgeInShadow(subject, facts, all, now))
    records.set(record.observation.machine.uid, record);
  if (known !== null) return records;

  // Cluster API knows nothing of priorities, so it enforces a native policy even where another outranks it.
  const selecting = all.policies.filter(({ spec }) => selectsCluster(spec, rules.labels, facts.topology));
  for (const policy of selecting) {
    if (selecting.length === 1 || policy.spec.delivery !== "Native" || !supposed.has(policy.name)) continue;
    for (const record of judgeInShadow(subject, facts, { ...all, policies: [policy] }, now)) {
      const { uid } = record.observation.machine;
      const governed = records.get(uid);
      if (governed && worsening(governed, record) !== null) records.set(uid, record);
    }
  }
  return records;
}

/** Judges the Machines under two sets of versions of the same policies. Those that surely fare alike are left out. */
export function judgeBothWays(subject: ShadowInput, rules: ClusterRules, sides: Sides, now: Instant): Comparison[] {
  const facts = factsOf(subject);
  if (facts === null) return [];
  const plannerFor = (supposed: PolicyVersions): Planner =>
    createPlanner(withVersions(rules, supposed).policies, rules.labels, withoutDelivered(facts, supposed));
  const planners = { before: plannerFor(sides.before), after: plannerFor(sides.after) };
  // A pool's Machines share their plans, so what they lose is worked out once.
  const losses = new Map<Plan, Map<Plan, Loss | null>>();
  const earlier = judgeWithVersions(subject, rules, sides.before, now);
  const comparisons: Comparison[] = [];
  for (const [uid, after] of judgeWithVersions(subject, rules, sides.after, now)) {
    const before = earlier.get(uid);
    if (before === undefined) continue;
    const { machine } = after.observation;
    const plans = { before: planners.before.planFor(machine), after: planners.after.planFor(machine) };
    const known = losses.get(plans.before) ?? new Map<Plan, Loss | null>();
    if (!known.has(plans.after))
      losses.set(plans.before, known.set(plans.after, lossBetween(plans, facts.mirroredChecks)));
    const exempt = machine.deletingSince !== null || before.verdict.state === "SKIPPED";
    const [shared = null, own] = [known.get(plans.after), before === after ? null : lostRepair(before, after, plans)];
    // A change of policy is the cause of what one Machine loses. Under the same policy, its own loss says more.
    const samePolicy =
      plans.after.policies.length === 1 && plans.after.policies[0]?.name === plans.before.policies[0]?.name;
    const loss = exempt ? null : samePolicy ? (own ?? shared) : (shared ?? own);
    if (before !== after || loss !== null) comparisons.push({ before, after, loss });
  }
  return comparisons;
}

/** The Machines whose verdict or decision differs between two sets of versions, or that lose repairs. */
export function compare(subject: ShadowInput, rules: ClusterRules, sides: Sides, now: Instant): MachineChange[] {
  return judgeBothWays(subject, rules, sides, now).flatMap(({ before, after, loss }) => {
    const change = effectOf(before, after);
    const effect = change !== null && condemns(change) ? change : (loss?.effect ?? change);
    if (effect === null) return [];
    const { uid, name } = after.observation.machine;
    return {
      uid,
      name,
      effect,
      loss,
      before: { verdict: before.verdict, decision: before.decision },
      after: { verdict: after.verdict, decision: after.decision },
    };
  });
}

/** The versions of the same policies that `rules` has in force. */
export function inForce(rules: ClusterRules, drafts: PolicyVersions): PolicyVersions {
  return new Map([...drafts.keys()].map((name) => [name, rules.policies.find((each) => each.name === name) ?? null]));
}
