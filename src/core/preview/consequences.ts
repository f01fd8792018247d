import { isCondemned } from "../judge/judge.ts";
import { isNodeReady } from "../judge/match.ts";
import type { Instant } from "../model/basics.ts";
import type { MachineRecord, Remembered } from "../model/record.ts";
import type { ClusterRules } from "../model/rules.ts";
import { timeText } from "../words.ts";
import { FIRED, firesAt, repairRank } from "./effect.ts";
import { judgeWithVersions } from "./shadow.ts";

export interface Consequence {
  machineName: string;
  nodeReady: boolean;
  /** What would become of it and why, in sentences. */
  message: string;
}

/**
 * Judges a cluster as it was last seen, since an edit that is made while it is unreachable acts once it is back.
 * The cluster's own checks are left out, unless we enforce them: one that is paused or blocked would hide what a policy newly does.
 */
function judgeByPolicies(remembered: Remembered, rules: ClusterRules, now: Instant): Map<string, MachineRecord> {
  const { cluster } = remembered;
  if (!cluster?.facts) return new Map();
  const view = cluster.view.kind === "fresh" ? cluster.view : ({ kind: "fresh", sinceAt: now } as const);
  const mirroredChecks = cluster.facts.mirroredChecks.filter(({ guarded }) => guarded);
  const lastSeen = { ...remembered, cluster: { ...cluster, view, facts: { ...cluster.facts, mirroredChecks } } };
  const policies = new Map(rules.policies.map((policy) => [policy.name, policy]));
  return judgeWithVersions({ kind: "stored", remembered: lastSeen }, { ...rules, mode: "ENFORCE" }, policies, now);
}

function causes({ verdict }: MachineRecord, at: Instant): string {
  const findings = verdict.checks.flatMap((check) => check.findings);
  const decisive = findings.filter(({ alertOnly, fired, deadlineAt }) => !alertOnly && (fired || deadlineAt === at));
  return [...new Set(decisive.map(({ message }) => message))].join(" ") || verdict.message;
}

function consequenceFor({ observation }: MachineRecord, message: string): Consequence {
  return { machineName: observation.machine.name, nodeReady: isNodeReady(observation.node), message };
}

/** Under policies of equal rank timers run, but lead to no repair. */
function isTied({ verdict }: MachineRecord): boolean {
  return verdict.checks.filter(({ source }) => source.kind === "policy").length > 1;
}

function harmTo(before: MachineRecord, after: MachineRecord): string | null {
  if (after.observation.machine.deletingSince !== null) return null;
  const at = firesAt(after.verdict, "repairing");
  const sooner = at < firesAt(before.verdict, "repairing");
  if (at !== FIRED) {
    const untied = Number.isFinite(at) && isTied(before) && !isTied(after);
    // A timer on a Node that is down or still joining is what a policy is for.
    const onReadyNode = (sooner || untied) && isNodeReady(after.observation.node);
    return onReadyNode ? `Its Node is Ready, but it would be condemned at ${timeText(at)}. ${causes(after, at)}` : null;
  }
  if (sooner) return `It would be condemned at once. ${causes(after, at)}`;
  const released = repairRank(before.decision) === 0 && repairRank(after.decision) > 0;
  return released ? `Its repair would no longer be held. ${causes(after, at)}` : null;
}

/** The Machines that a change of policies or labels would newly condemn, if the cluster enforces. */
export function newlyCondemned(
  remembered: Remembered,
  rules: { before: ClusterRules; after: ClusterRules },
  now: Instant,
): Consequence[] {
  const earlier = judgeByPolicies(remembered, rules.before, now);
  return [...judgeByPolicies(remembered, rules.after, now)].flatMap(([uid, after]) => {
    const before = earlier.get(uid);
    const message = before ? harmTo(before, after) : null;
    return message === null ? [] : [consequenceFor(after, message)];
  });
}

/** The Machines whose repair would start, at once or in its turn, if the cluster were put in enforce mode. */
export function repairsOnEnforcing(remembered: Remembered, rules: ClusterRules, now: Instant): Consequence[] {
  const started = new Set(
    remembered.remediations.filter(({ startedAt }) => startedAt !== null).map(({ machineUid }) => machineUid),
  );
  return [...judgeByPolicies(remembered, rules, now)].flatMap(([uid, record]) => {
    const { observation, verdict, decision } = record;
    const { handOver, deletingSince } = observation.machine;
    const underWay = started.has(uid) || handOver !== null || deletingSince !== null;
    if (underWay || !verdict.checks.some(isCondemned) || repairRank(decision) === 0) return [];
    const waits = decision.holds.map(({ message }) => ` It waits first: ${message}`).join("");
    return [consequenceFor(record, `${causes(record, FIRED)}${waits}`)];
  });
}
