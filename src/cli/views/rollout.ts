import { stageState } from "../../display/labels.ts";
import { alikeTogether } from "../../display/rollouts.ts";
import { moment, relative, span, stateCell, tally, versioned } from "../format.ts";
import type { RolloutClustersQuery, RolloutFragment } from "../generated/operations.ts";
import { printFacts, printSection } from "../output.ts";

export type RolloutCluster = NonNullable<RolloutClustersQuery["rollout"]>["clusters"]["nodes"][number];

function policyFacts({ policies }: RolloutFragment): [string, string][] {
  return policies.map(({ name, version, previousVersion }) => [
    "Policy",
    `${versioned(name, version)}${previousVersion === null ? "" : `, from v${previousVersion}`}`,
  ]);
}

export function printRollout(rollout: RolloutFragment): void {
  const { total, waiting, ...counts } = rollout.counts;
  printFacts([
    ...policyFacts(rollout),
    ["State", stateCell(rollout.state)],
    ["Message", rollout.message],
    ["Clusters", total === 0 ? "none" : tally({ ...counts, [rollout.endedAt ? "not reached" : "waiting"]: waiting })],
    [
      "Allowance",
      `${rollout.maxNewlyUnhealthy} newly condemned and ${rollout.maxLosingRepairs} losing repairs in a wave, or it ${rollout.autoRollback ? "rolls back" : "halts"}`,
    ],
    ["Started", `${moment(rollout.startedAt)} by ${rollout.startedBy}`],
    ["Ended", moment(rollout.endedAt)],
  ]);
  printSection(
    "Waves",
    rollout.waves.map(
      ({
        number,
        state,
        clusterCount,
        newlyCondemnedCount,
        losingRepairsCount,
        soakSeconds,
        soakEndsAt,
        manualGate,
      }) => [
        number,
        stateCell(stageState(state, rollout.endedAt)),
        clusterCount,
        newlyCondemnedCount,
        losingRepairsCount,
        state === "SOAKING" && soakEndsAt ? `${span(soakSeconds)}, ends ${relative(soakEndsAt)}` : span(soakSeconds),
        manualGate ? "manual" : null,
      ],
    ),
    ["WAVE", "STATE", "CLUSTERS", "NEWLY-CONDEMNED", "LOSING-REPAIRS", "SOAK", "GATE"],
  );
}

/** For a dry run, in which nothing has a state yet. */
export function printRolloutPlan(rollout: RolloutFragment): void {
  const { waves, counts } = rollout;
  printFacts([
    ...policyFacts(rollout),
    ["Clusters", `${counts.total}${counts.skipped > 0 ? `, of which ${counts.skipped} unreachable and skipped` : ""}`],
  ]);
  printSection(
    "Waves",
    waves.map(({ number, clusterCount, soakSeconds, manualGate }) => [
      number,
      clusterCount,
      span(soakSeconds),
      manualGate ? "manual" : null,
    ]),
    ["WAVE", "CLUSTERS", "SOAK", "GATE"],
  );
}

export function printRolloutClusters(
  title: string,
  rollout: RolloutFragment,
  clusters: readonly RolloutCluster[],
): void {
  printSection(
    title,
    clusters.map(({ clusterName, wave, state, problem, newlyCondemned, newlyCondemnedCount, losingRepairsCount }) => {
      const unnamed = newlyCondemnedCount - newlyCondemned.length;
      return [
        clusterName,
        wave,
        stateCell(stageState(state, rollout.endedAt)),
        [...newlyCondemned, ...(unnamed > 0 ? [`and ${unnamed} more`] : [])].join(", ") || null,
        losingRepairsCount || null,
        problem,
      ];
    }),
    ["CLUSTER", "WAVE", "STATE", "NEWLY-CONDEMNED", "LOSING-REPAIRS", "PROBLEM"],
  );
  printSection(
    "Evidence",
    clusters.flatMap(({ clusterName, findings }) =>
      alikeTogether(findings).map(({ machineNames, kind, rule, evidence }) => [
        clusterName,
        machineNames,
        stateCell(kind),
        rule,
        evidence,
      ]),
    ),
    ["CLUSTER", "MACHINES", "FINDING", "RULE", "EVIDENCE"],
  );
}
