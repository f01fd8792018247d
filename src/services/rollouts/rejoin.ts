import type { Instant } from "../../core/model/basics.ts";
import { rejoin } from "../../core/rollout/members.ts";
import { assignedVersions, beginRun } from "../../core/rollout/run.ts";
import type { Db } from "../../store/database.ts";
import { lockPolicies } from "../../store/policies.ts";
import { assignVersions, loadRollouts, lockRollout, saveRollout, validityOf } from "../../store/rollouts.ts";
import { findRolloutsOf } from "../../store/watching/moves.ts";

/**
 * Gives clusters that were removed and are back the versions that their rollouts had put in force there. Without it,
 * one that a rollout left behind would take a version that condemns its Machines. Returns whether any rules changed.
 */
export async function rejoinRollouts(tx: Db, clusterIds: readonly number[], now: Instant): Promise<boolean> {
  await lockPolicies(tx);
  const ids = await findRolloutsOf(tx, clusterIds);
  for (const id of ids) await lockRollout(tx, id);
  for (const stored of await loadRollouts(tx, ids)) {
    const { policies } = await validityOf(tx, stored.rollout);
    if (policies.every(({ replaced }) => replaced)) continue;
    const run = beginRun({ ...stored, rollout: { ...stored.rollout, policies } }, now);
    const back = run.members.filter((member) => clusterIds.includes(member.clusterId) && rejoin(run, member));
    await saveRollout(tx, run, back, { steppedAt: now, nextStepAt: now });
    await assignVersions(
      tx,
      back.flatMap((member) => assignedVersions(run.rollout, member)),
    );
  }
  return ids.length > 0;
}
