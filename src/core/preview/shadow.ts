import { createEngine } from "../engine/index.ts";
import type { Instant } from "../model/basics.ts";
import type { ClusterEngine } from "../model/engine.ts";
import type { ClusterFacts, Observation } from "../model/facts.ts";
import type { PolicyVersion } from "../model/policy.ts";
import type { MachineRecord, Remembered } from "../model/record.ts";
import type { ClusterRules } from "../model/rules.ts";
import { selectsCluster } from "../policy/govern.ts";
import { type Effect, effectOf, type MachineAssessment, worsening } from "./effect.ts";
import { staysAtRest } from "./at-rest.ts";

/** Versions to suppose in force, by policy name. Null: none is. */
export type PolicyVersions = ReadonlyMap<string, PolicyVersion | null>;

export interface MachineChange {
  uid: string;
  name: string;
  effect: Effect;
  before: MachineAssessment;
  after: MachineAssessment;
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

/** The Machines whose verdict or decision differs between two sets of versions of the same policies. */
export function compare(
  subject: ShadowInput,
  rules: ClusterRules,
  sides: { before: PolicyVersions; after: PolicyVersions },
  now: Instant,
): MachineChange[] {
  const earlier = judgeWithVersions(subject, rules, sides.before, now);
  const changes: MachineChange[] = [];
  for (const [uid, after] of judgeWithVersions(subject, rules, sides.after, now)) {
    const before = earlier.get(uid);
    const effect = before && before !== after && effectOf(before, after);
    if (!before || !effect) continue;
    changes.push({
      uid,
      name: after.observation.machine.name,
      effect,
      before: { verdict: before.verdict, decision: before.decision },
      after: { verdict: after.verdict, decision: after.decision },
    });
  }
  return changes;
}

/** The versions of the same policies that `rules` has in force. */
export function inForce(rules: ClusterRules, drafts: PolicyVersions): PolicyVersions {
  return new Map([...drafts.keys()].map((name) => [name, rules.policies.find((each) => each.name === name) ?? null]));
}
