import { equal } from "../../core/equal.ts";
import type { Member, RolloutRecords, Run } from "../../core/rollout/model.ts";
import { assignedVersions, isMoved } from "../../core/rollout/run.ts";
import type { Effects } from "../change.ts";
import type { Db } from "../../store/database.ts";
import { activateVersions } from "../../store/policies.ts";
import { assignVersions, type RolloutTimes, saveRollout } from "../../store/rollouts.ts";
import { eventsOfPolicies } from "./policy-events.ts";

export function changedMembers(before: RolloutRecords | null, run: Run): Member[] {
  const earlier = new Map(before?.members.map((member) => [member.clusterId, member]));
  return run.members.filter((member) => !equal(earlier.get(member.clusterId), member));
}

/**
 * Stores a run and the versions that it puts in force. The caller holds the policies' lock, and afterwards appends
 * the run's events, to which this may add. Returns whether any cluster's rules changed.
 */
export async function storeRun(tx: Db, before: RolloutRecords | null, run: Run, times: RolloutTimes): Promise<boolean> {
  const { rollout } = run;
  const changed = changedMembers(before, run);
  await saveRollout(tx, run, changed, times);
  run.events.push(...(await eventsOfPolicies(tx, before?.rollout ?? null, run)));
  const completes = rollout.state === "COMPLETED" && before?.rollout.state !== "COMPLETED";
  // This drops every pin, so the clusters left behind are pinned again below.
  if (completes) await activateVersions(tx, rollout.policies);
  const earlier = new Map(before?.members.map((member) => [member.clusterId, isMoved(before.rollout, member)]));
  const hasTurned = (member: Member): boolean => earlier.get(member.clusterId) === !isMoved(rollout, member);
  const assignments = (completes ? run.members : changed.filter(hasTurned)).flatMap((member) =>
    assignedVersions(rollout, member),
  );
  if (assignments.length > 0) await assignVersions(tx, assignments);
  return completes || assignments.length > 0;
}

/** Stores a run that a person's change has made, and has a worker step it at once. */
export async function commitRun(
  tx: Db,
  effects: Effects,
  before: RolloutRecords | null,
  run: Run,
  steppedAt = run.now,
): Promise<RolloutRecords> {
  if (await storeRun(tx, before, run, { steppedAt, nextStepAt: run.now })) effects.bump("rules");
  for (const event of run.events) effects.emit(event);
  effects.wake("rollouts");
  return { rollout: run.rollout, members: run.members };
}
