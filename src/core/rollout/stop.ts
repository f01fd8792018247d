import { raise, resolve } from "../alerts/raise.ts";
import { counted } from "../words.ts";
import { type Fleet, type FleetCluster, isReachable, statusOf, uptakeIn } from "./fleet.ts";
import type { RolloutPolicy, Run } from "./model.ts";
import { announce, haltKey, hasVersion, isReverting } from "./run.ts";
import { type Uptake, worstUptake } from "./cluster-status.ts";

export function halt(run: Run, reason: string): void {
  const { rollout } = run;
  rollout.state = "HALTED";
  rollout.message = reason;
  rollout.stop = { reason, at: run.now, alerted: true };
  const name = rollout.plan.autoRollback ? "RolloutRollingBack" : "RolloutHalted";
  announce(run, "ROLLOUT_HALTED", `halted. ${reason}`, raise(name, haltKey(rollout)));
  if (rollout.plan.autoRollback) rollBack(run, reason);
}

/** Puts every old version back in force at once. The rollout ends when the clusters have confirmed it. */
export function rollBack(run: Run, reason: string): void {
  const { rollout } = run;
  rollout.state = "ROLLING_BACK";
  rollout.message = `${reason} Rolling back.`;
  rollout.stop = { reason, at: run.now, alerted: rollout.stop?.alerted ?? false };
  for (const member of run.members.filter(hasVersion)) member.state = "REVERTING";
  if (!run.members.some(isReverting)) endRollBack(run);
}

/**
 * Does not wait for an unreachable cluster: its old version is in force, and it judges with that when it returns.
 * It is then confirmed too, although the rollout has ended.
 */
export function confirmRollBack(run: Run, fleet: Fleet): void {
  const { rollout } = run;
  let awaited = false;
  for (const member of run.members.filter(isReverting)) {
    const cluster = fleet.clusters.get(member.clusterId);
    const uptake = cluster && worstUptake(rollout.policies.map((policy) => reversionIn(fleet, cluster, policy)));
    member.problem = uptake === undefined || uptake.kind === "done" ? null : uptake.problem;
    if (member.problem === null) member.state = "REVERTED";
    // What we wrote natively goes on acting until it is taken back, and that needs only the management cluster.
    const undelivered = rollout.policies.some(({ name, version }) => {
      const delivery = cluster && statusOf(cluster, name).delivery;
      return delivery?.version === version || delivery?.state === "PENDING";
    });
    awaited ||= uptake?.kind === "pending" && (undelivered || isReachable(fleet, member.clusterId));
  }
  const overdue = run.now - (rollout.stop?.at ?? 0) > rollout.plan.unreachableSeconds * 1000;
  if (rollout.state === "ROLLED_BACK") rollout.message = rolledBackMessage(run);
  else if (!awaited || overdue) endRollBack(run);
}

/** A cluster that has left `enforce` mode is not written to, so it keeps a version that was delivered natively. */
function reversionIn(fleet: Fleet, cluster: FleetCluster, { name, version: undoneVersion }: RolloutPolicy): Uptake {
  const { delivery, versionInForce } = statusOf(cluster, name);
  const kept = delivery?.state === "WITHHELD" && delivery.deliveredVersion === undoneVersion;
  return kept && versionInForce !== undoneVersion
    ? { kind: "refused", problem: delivery.message }
    : uptakeIn(fleet, cluster, name);
}

function endRollBack(run: Run): void {
  const { rollout } = run;
  rollout.state = "ROLLED_BACK";
  rollout.endedAt = run.now;
  rollout.message = rolledBackMessage(run);
  const alert = rollout.stop?.alerted ? resolve(haltKey(rollout)).alert : null;
  announce(run, "ROLLOUT_ENDED", rollout.message, { severity: "WARNING", alert });
}

function rolledBackMessage({ rollout, members }: Run): string {
  const unconfirmed = members.filter(isReverting).length;
  const caveat = unconfirmed === 0 ? "" : `, with ${counted(unconfirmed, "cluster")} still to confirm it`;
  return `${rollout.stop?.reason} Rolled back${caveat}.`;
}
