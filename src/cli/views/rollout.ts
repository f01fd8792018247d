import { stageState } from "../../display/labels.ts";
import { moment, relative, span, stateCell, tally, versioned } from "../format.ts";
import type { RolloutClustersQuery, RolloutFragment } from "../generated/operations.ts";
import { printFacts, printSection } from "../output.ts";

export type RolloutCluster = NonNullable<RolloutClustersQuery["rollout"]>["clusters"]["nodes"][number];

export function printRollout(rollout: RolloutFragment): void {
  const {
    policyName,
    version,
    previousVersion,
    counts: { total, waiting, ...counts },
  } = rollout;
  printFacts([
    ["Policy", `${versioned(policyName, version)}${previousVersion === null ? "" : `, from v${previousVersion}`}`],
    ["State", stateCell(rollout.state)],
    ["Message", rollout.message],
    ["Clusters", total === 0 ? "none" : tally({ ...counts, [rollout.endedAt ? "not reached" : "waiting"]: waiting })],
    [
      "Allowance",
      `${rollout.maxNewlyUnhealthy} newly condemned in a wave, or it ${rollout.autoRollback ? "rolls back" : "halts"}`,
    ],
    ["Started", `${moment(rollout.startedAt)} by ${rollout.startedBy}`],
    ["Ended", moment(rollout.endedAt)],
  ]);
  printSection(
    "Waves",
    rollout.waves.map(({ number, state, clusterCount, newlyCondemnedCount, soakSeconds, soakEndsAt, manualGate }) => [
      number,
      stateCell(stageState(state, rollout.endedAt)),
      clusterCount,
      newlyCondemnedCount,
      state === "SOAKING" && soakEndsAt ? `${span(soakSeconds)}, ends ${relative(soakEndsAt)}` : span(soakSeconds),
      manualGate ? "manual" : null,
    ]),
    ["WAVE", "STATE", "CLUSTERS", "NEWLY-CONDEMNED", "SOAK", "GATE"],
  );
}

/** For a dry run, in which nothing has a state yet. */
export function printRolloutPlan({ policyName, version, waves, counts }: RolloutFragment): void {
  printFacts([
    ["Policy", versioned(policyName, version)],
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
    clusters.map(({ clusterName, wave, state, problem, newlyCondemned, newlyCondemnedCount }) => {
      const unnamed = newlyCondemnedCount - newlyCondemned.length;
      return [
        clusterName,
        wave,
        stateCell(stageState(state, rollout.endedAt)),
        [...newlyCondemned, ...(unnamed > 0 ? [`and ${unnamed} more`] : [])].join(", ") || null,
        problem,
      ];
    }),
    ["CLUSTER", "WAVE", "STATE", "NEWLY-CONDEMNED", "PROBLEM"],
  );
}
