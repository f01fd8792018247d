import { completionMessage } from "./advance.ts";
import { type Fleet, statusOf } from "./fleet.ts";
import { excessIn } from "./guards.ts";
import { activate, dropLeavers, takeMeasure, trackMembers } from "./members.ts";
import type { Measure, Run } from "./model.ts";
import { announce, hasVersion, isLeftBehind, movesOf } from "./run.ts";

/** After completion, the clusters left behind share one allowance, as if they were one more wave. */
export function catchUp(run: Run, fleet: Fleet, measures: ReadonlyMap<number, Measure>): void {
  dropLeavers(run, fleet);
  trackMembers(run, fleet);
  const caughtUp = run.members.filter((member) => member.wave === null && hasVersion(member));
  for (const member of run.members.filter(isLeftBehind)) {
    const { clusterId, clusterName } = member;
    const measure = measures.get(clusterId);
    const cluster = fleet.clusters.get(clusterId);
    const wasApplied = movesOf(run.rollout, member).every(
      ({ name, to }) => cluster !== undefined && statusOf(cluster, name).versionInForce === to,
    );
    if (measure) takeMeasure(member, measure);
    else if (!wasApplied) continue;
    member.wave = null;
    const excess =
      wasApplied || member.condemned.length === 0 ? null : excessIn([...caughtUp, member], run.rollout.plan);
    if (excess === null) {
      activate(run, member);
      caughtUp.push(member);
      announce(run, "ROLLOUT_PROGRESSED", `${clusterName} has caught up.`, { clusterId });
      continue;
    }
    member.problem = `The version would newly condemn ${member.condemned.length} of its Machines, which the allowance does not cover.`;
    if (member.state === "BLOCKED") continue;
    member.state = "BLOCKED";
    announce(run, "ROLLOUT_PROGRESSED", `${clusterName} keeps its old version. ${member.problem}`, {
      severity: "WARNING",
      clusterId,
    });
  }
  run.rollout.message = completionMessage(run.members);
}
