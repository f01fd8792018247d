import { raise, resolve } from "../alerts/raise.ts";
import { equal } from "../equal.ts";
import { counted, listed } from "../words.ts";
import { CLUSTER_ALARM, type ClusterState } from "./state.ts";

/** Replacing a check or a policy leaves a moment with neither, which is no reason to call anyone. */
export const COVERAGE_GRACE_SECONDS = 10;

/** Keeps the cluster's one alert raised for as long as a pool that lost coverage has a Machine that nothing checks. */
export function reviewCoverage(state: ClusterState): void {
  // The counts lack Machines that have just appeared.
  if (state.work.toJudge.size > 0) return;
  const before = state.cluster.memory.coverageLoss;
  const lost = state.coverage.takeLosses();
  if (before === undefined && lost.length === 0) return;
  // An empty pool stays listed, since its next Machine may be as unchecked as its last.
  const pools = [...new Set([...(before?.pools ?? []), ...lost])].filter((pool) => !state.coverage.isWhole(pool));
  const affected = pools.filter((pool) => state.coverage.uncheckedIn(pool) > 0);
  const announceAt = affected.length === 0 ? null : (before?.announceAt ?? state.now + COVERAGE_GRACE_SECONDS * 1000);
  const announced = announceAt !== null && state.now >= announceAt;
  const loss = pools.length === 0 ? undefined : { pools, announceAt, announced };
  if (!equal(before, loss)) state.remember({ coverageLoss: loss });
  if (!announced) state.schedule.wake(CLUSTER_ALARM, announceAt);
  if (announced === (before?.announced ?? false)) return;
  const key = state.alertKey("coverage");
  if (announced) return announceLoss(state, affected, key);
  const message = `${state.clusterName} no longer has Machines that lost their check.`;
  state.emit({ type: "COVERAGE_RESTORED", message, ...resolve(key) });
}

function announceLoss(state: ClusterState, poolKeys: string[], key: string): void {
  const machineCount = poolKeys.reduce((sum, pool) => sum + state.coverage.uncheckedIn(pool), 0);
  const pools = poolKeys.map((pool) => pool.slice(pool.indexOf("/") + 1)).filter(Boolean);
  const where = pools.length === 0 ? "" : ` (in ${listed(pools)})`;
  state.emit({
    type: "COVERAGE_LOST",
    message:
      `Nothing checks ${counted(machineCount, "Machine")} of ${state.clusterName} any more${where}, so a fault there ` +
      "is not repaired. Apply a policy that selects them, or restore the cluster's own check.",
    ...raise("CoverageLost", key),
    details: { machineCount, pools },
  });
}
