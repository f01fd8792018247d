import { equal } from "../equal.ts";
import { condemning } from "../judge/judge.ts";
import { isNodeReady } from "../judge/match.ts";
import type { Plan } from "../judge/plan.ts";
import type { MirroredCheck } from "../model/facts.ts";
import type { MachineRecord } from "../model/record.ts";
import { cover, rulesOf, type WrittenRule } from "../policy/written-rules.ts";
import { listed } from "../words.ts";
import { firesAt, type LossEffect, repairRank } from "./effect.ts";

/** A way in which a Machine that is broken, now or later, would no longer be repaired. */
export interface Loss {
  effect: LossEffect;
  /** The rules that no longer repair it, in short. */
  rule: string;
  evidence: string;
}

export interface Plans {
  before: Plan;
  after: Plan;
}

function repairingRules({ policies }: Plan): WrittenRule[] {
  return policies.flatMap(({ spec }) => rulesOf(spec)).filter(({ spec }) => !spec.alertOnly);
}

function labelsOf(rules: readonly WrittenRule[]): string {
  return listed([...new Set(rules.map(({ label }) => label))]) || "Node start-up";
}

/**
 * What every Machine with these plans loses, healthy or not. A rule that a policy drops from its own new version is
 * no such loss: its author sees that in the diff, as they do not see whom the policy ties with, outranks or lets go.
 */
export function lossBetween({ before, after }: Plans, mirrors: readonly MirroredCheck[]): Loss | null {
  const [earlier] = before.policies;
  const [later] = after.policies;
  if (before.policies.length > 1) return null;
  if (after.policies.length > 1) {
    // Cluster API enforces a native policy whatever it ties with.
    const stillEnforced = after.policies.some(({ name, spec }) => name === earlier?.name && spec.delivery === "Native");
    if (stillEnforced || after.policies.every(({ spec }) => spec.delivery === "Native")) return null;
    const names = listed(after.policies.map(({ name }) => name));
    const evidence = `The policies ${names} would select it with the same priority, and a tie blocks every repair.`;
    return { effect: "NEWLY_TIED", rule: labelsOf(repairingRules(earlier ? before : after)), evidence };
  }
  if (earlier === undefined || earlier.name === later?.name) return null;
  const enforced = mirrors.filter(
    ({ name, paused }) =>
      !paused && after.checks.some(({ source }) => source.kind === "mirrored" && source.name === name),
  );
  const kept = [...repairingRules(after), ...enforced.flatMap(({ checks }) => rulesOf({ checks }))];
  const lost = repairingRules(before).filter((rule) => !cover(kept, rule));
  if (lost.length === 0) return null;
  const evidence = later
    ? `HealthPolicy ${later.name} would govern it in place of ${earlier.name}, and does not repair for that.`
    : `HealthPolicy ${earlier.name} would no longer select it, and no other policy does.`;
  return { effect: "RULES_LOST", rule: labelsOf(lost), evidence };
}

/** Whether a Machine whose Node is down, and that is repaired now, would be left so. A longer timeout only delays it. */
export function lostRepair(before: MachineRecord, after: MachineRecord, plans: Plans): Loss | null {
  const { machine, node } = after.observation;
  const [cause] = before.verdict.checks.flatMap(condemning);
  if (!cause || machine.deletingSince !== null || isNodeReady(node) || repairRank(before.decision) === 0) return null;
  const lost = (why: string): Loss => ({
    effect: "REPAIR_LOST",
    rule: cause.rule,
    evidence: `${cause.message} ${why}`,
  });
  const at = firesAt(after.verdict, "repairing");
  if (at === Number.POSITIVE_INFINITY) return lost("No rule would repair it any longer.");
  const held = !Number.isFinite(at) && repairRank(after.decision) === 0;
  // Under the same settings a brake differs only for a moment, while the two versions' timers run out in turn.
  return held && !equal(plans.before.settings, plans.after.settings) ? lost(after.decision.message) : null;
}
