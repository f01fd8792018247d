import { percentile, sortedDurations } from "../statistics/durations.ts";
import { counted } from "../words.ts";
import type { Coverage, Remark, SurveyedCluster } from "./model.ts";
import { compilePolicy } from "../policy/compile.ts";
import { DEFAULT_STARTUP_TIMEOUT_SECONDS } from "../policy/rules.ts";

/** A timeout is tight unless it is at least this many times the 99th percentile of join times. */
const HEADROOM = 1.5;

/** Each pool is taken alone: a few slow bare-metal Machines would vanish among thousands of quick ones. */
export function startupRemarks(cluster: SurveyedCluster, coverages: readonly Coverage[]): Remark[] {
  return coverages.flatMap(({ group, governing, mirrored }) => {
    const joins = sortedDurations(cluster.joinSeconds.get(group.pool) ?? []);
    const slow = percentile(joins, 99);
    if (slow === null) return [];
    const checks = [
      ...governing.map((policy) => ({
        title: `Policy ${policy.name}`,
        policyNames: [policy.name],
        timeout: compilePolicy(policy).ruleSet.startupTimeoutSeconds,
      })),
      ...mirrored
        .filter(({ deliveredPolicy }) => deliveredPolicy === null)
        .map(({ origin, checks }) => ({
          title: `A cluster's own check (${origin})`,
          policyNames: [],
          timeout: checks?.nodeStartupTimeoutSeconds ?? DEFAULT_STARTUP_TIMEOUT_SECONDS,
        })),
    ];
    return checks
      .filter(({ timeout }) => timeout > 0 && timeout < slow * HEADROOM)
      .map(
        ({ title, policyNames, timeout }): Remark => ({
          code: "STARTUP_TIMEOUT_TIGHT",
          key: `${policyNames.join("")} ${timeout}`,
          severity: "WARNING",
          text:
            `${title} gives a Node ${timeout} s to join, but Nodes of ${group.pool === null ? "no pool" : `pool ${group.pool}`} ` +
            `took up to ${Math.ceil(slow)} s (p99 of ${counted(joins.length, "join")}), so slow ones would be replaced while ` +
            `they boot. Allow at least ${Math.ceil(slow * HEADROOM)} s.`,
          weight: slow,
          policyNames,
          clusters: [cluster],
          machineCount: group.count,
        }),
      );
  });
}
