import { type Fleet, isReachable, uptakeIn } from "./fleet.ts";
import type { Run } from "./model.ts";
import { announce, counted, haltAlert, hasVersion } from "./run.ts";

export function halt(run: Run, reason: string): void {
  const { rollout } = run;
  rollout.state = "HALTED";
  rollout.message = reason;
  rollout.stop = { reason, at: run.now, alerted: true };
  announce(run, "ROLLOUT_HALTED", `halted. ${reason}`, { severity: "CRITICAL", alert: haltAlert(rollout, "FIRING") });
  if (rollout.plan.autoRollback) rollBack(run, reason);
}

/** Puts every old version back in force at once. The rollout ends when the clusters have confirmed it. */
export function rollBack(run: Run, reason: string): void {
  const { rollout } = run;
  rollout.state = "ROLLING_BACK";
  rollout.message = `${reason} Rolling back.`;
  rollout.stop = { reason, at: run.now, alerted: rollout.stop?.alerted ?? false };
  for (const member of run.members.filter(hasVersion)) member.state = "REVERTING";
  if (!run.members.some(({ state }) => state === "REVERTING")) endRollBack(run);
}

/** Does not wait for an unreachable cluster: its old version is in force, and it judges with that when it returns. */
export function confirmRollBack(run: Run, fleet: Fleet): void {
  const { stop, plan } = run.rollout;
  let awaited = false;
  for (const member of run.members.filter(({ state }) => state === "REVERTING")) {
    const cluster = fleet.clusters.get(member.clusterId);
    const uptake = cluster && uptakeIn(fleet, cluster);
    member.problem = uptake === undefined || uptake.kind === "done" ? null : uptake.problem;
    if (member.problem === null) member.state = "REVERTED";
    // What we wrote natively goes on acting until it is taken back, and that needs only the management cluster.
    const undelivered = cluster?.delivery?.version === run.rollout.version || cluster?.delivery?.state === "PENDING";
    awaited ||= uptake?.kind === "pending" && (undelivered || isReachable(fleet, member.clusterId));
  }
  if (!awaited || run.now - (stop?.at ?? 0) > plan.unreachableSeconds * 1000) endRollBack(run);
}

function endRollBack(run: Run): void {
  const { rollout } = run;
  const unconfirmed = run.members.filter(({ state }) => state === "REVERTING").length;
  const caveat = unconfirmed === 0 ? "" : `, which ${counted(unconfirmed, "cluster")} had not confirmed`;
  rollout.state = "ROLLED_BACK";
  rollout.endedAt = run.now;
  rollout.message = `${rollout.stop?.reason} Rolled back${caveat}.`;
  const alert = rollout.stop?.alerted ? haltAlert(rollout, "RESOLVED") : null;
  announce(run, "ROLLOUT_ENDED", rollout.message, { severity: "WARNING", alert });
}
