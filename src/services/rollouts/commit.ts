import { equal } from "../../core/equal.ts";
import type { Member, RolloutRecords, Run } from "../../core/rollout/model.ts";
import { assignedVersion } from "../../core/rollout/run.ts";
import type { Db } from "../../store/database.ts";
import { activateVersion } from "../../store/policies.ts";
import { assignVersions, type RolloutTimes, saveRollout } from "../../store/rollouts.ts";

export function changedMembers(before: RolloutRecords | null, run: Run): Member[] {
  const earlier = new Map(before?.members.map((member) => [member.clusterId, member]));
  return run.members.filter((member) => !equal(earlier.get(member.clusterId), member));
}

/**
 * Stores a run and the versions that it puts in force. The caller holds the policies' lock, and afterwards appends
 * the run's events. Returns whether any cluster's rules changed.
 */
export async function storeRun(tx: Db, before: RolloutRecords | null, run: Run, times: RolloutTimes): Promise<boolean> {
  const { rollout } = run;
  const changed = changedMembers(before, run);
  await saveRollout(tx, run, changed, times);
  const completes = rollout.state === "COMPLETED" && before?.rollout.state !== "COMPLETED";
  // This drops every pin, so the clusters left behind are pinned again below.
  if (completes) await activateVersion(tx, rollout.policyName, rollout.version);
  const earlier = new Map(before?.members.map((member) => [member.clusterId, assignedVersion(before.rollout, member)]));
  const assignments = (completes ? run.members : changed)
    .map((member) => ({ clusterId: member.clusterId, version: assignedVersion(rollout, member) }))
    .filter(({ clusterId, version }) => completes || (earlier.has(clusterId) && earlier.get(clusterId) !== version));
  if (assignments.length > 0) await assignVersions(tx, rollout.policyName, assignments);
  return completes || assignments.length > 0;
}
