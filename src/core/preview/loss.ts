import { equal } from "../equal.ts";
import { condemning } from "../judge/judge.ts";
import { isNodeReady } from "../judge/match.ts";
import { type Plan, sourceText } from "../judge/plan.ts";
import { scale } from "../limits.ts";
import type { MirroredCheck } from "../model/facts.ts";
import type { MachineRecord } from "../model/record.ts";
import { basesOf, descendsFrom, writtenSpec } from "../policy/lineage.ts";
import { lockedLimits, lockedRules } from "../policy/locks.ts";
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
 * What every Machine with these plans loses, healthy or not. A rule that a policy or its base drops from its own text
 * is no such loss, as its author sees that in the diff, unless it was the last one that repaired a dead Node.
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
  const kept = [
    ...repairingRules(after),
    ...mirroredRules(after, mirrors, ({ paused, guarded }) => guarded ?? !paused),
  ];
  const had = [...repairingRules(before), ...mirroredRules(before, mirrors, ({ guarded }) => guarded === true)];
  const lost = had.filter((rule) => !cover(kept, rule));
  if (lost.length === 0) return null;
  const loss = (rules: WrittenRule[], evidence: string): Loss | null =>
    rules.length === 0 ? null : { effect: "RULES_LOST", rule: labelsOf(rules), evidence };
  if (later === undefined) {
    return earlier
      ? loss(lost, `HealthPolicy ${earlier.name} would no longer select it, and no other policy does.`)
      : null;
  }
  if (earlier?.name !== later.name) {
    const former = earlier?.name ?? listed(before.standby.map(({ source }) => `the guarded ${sourceText(source)}`));
    return loss(
      lost,
      `HealthPolicy ${later.name} would govern it in place of ${former}, and does not repair for that.`,
    );
  }
  const stillBeneath = (name: string): boolean => descendsFrom(later.spec, name);
  const authored = [earlier, ...basesOf(earlier.spec).filter(({ name }) => stillBeneath(name))].flatMap(({ spec }) =>
    rulesOf(writtenSpec(spec)),
  );
  const imposed = (earlier.lockedBy ?? []).flatMap(({ spec }) => lockedRules(spec));
  const unseen = lost.filter((rule) => cover(imposed, rule) || !cover(authored, rule));
  return (
    loss(unseen, `HealthPolicy ${later.name} had that from a base or a lock, which would no longer apply.`) ??
    loss(
      kept.some(testsReadiness) ? [] : lost.filter(testsReadiness),
      `HealthPolicy ${later.name} would have no rule left that repairs a Node which is not Ready.`,
    )
  );
}

function testsReadiness({ list, subject }: WrittenRule): boolean {
  return list === "unhealthyNodeConditions" && subject === "Ready";
}

/** The rules of the cluster's own checks that judge under this plan. */
function mirroredRules(
  { checks }: Plan,
  mirrors: readonly MirroredCheck[],
  counts: (mirror: MirroredCheck) => boolean,
): WrittenRule[] {
  return mirrors
    .filter((mirror) => checks.some(({ source }) => source.kind === "mirrored" && source.name === mirror.name))
    .filter(counts)
    .flatMap((mirror) => rulesOf({ checks: mirror.checks }));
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
  const neverItsTurn = hasNoSlots(plans.after) && !hasNoSlots(plans.before);
  if (!Number.isFinite(at) && neverItsTurn) return lost("maxInFlight would be 0, so its turn would never come.");
  const held = !Number.isFinite(at) && repairRank(after.decision) === 0;
  // Under the same settings a brake differs only for a moment, while the two versions' timers run out in turn.
  return held && !equal(plans.before.settings, plans.after.settings) ? lost(after.decision.message) : null;
}

function hasNoSlots(plan: Plan): boolean {
  return [plan, ...lockedLimits(plan.locks, "maxInFlight")].some(
    ({ settings }) => scale(settings.maxInFlight ?? 1, 1, "up") === 0,
  );
}
