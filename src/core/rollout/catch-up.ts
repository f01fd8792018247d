import { completionMessage } from "./advance.ts";
import { type Fleet, statusOf } from "./fleet.ts";
import { excessIn, undecidedIn } from "./guards.ts";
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
    const harmless = member.condemned.length + member.losing.length + member.undecided.length === 0;
    // It comes first, so that the Machine which is named is its own.
    const together = wasApplied || harmless ? [] : [member, ...caughtUp.map((each) => ({ ...each, undecided: [] }))];
    const excess = excessIn(together, run.rollout.plan, "would");
    const wait = excess === null ? undecidedIn(together, run.rollout.plan) : null;
    if (wait !== null) {
      member.problem = `It waits ${wait}`;
      continue;
    }
    if (excess === null) {
      activate(run, member);
      caughtUp.push(member);
      announce(run, "ROLLOUT_PROGRESSED", `${clusterName} has caught up.`, { clusterId });
      continue;
    }
    member.problem = `With the clusters that have caught up, the version ${excess}`;
    if (member.state === "BLOCKED") continue;
    member.state = "BLOCKED";
    announce(run, "ROLLOUT_PROGRESSED", `${clusterName} keeps its old version. ${member.problem}`, {
      severity: "WARNING",
      clusterId,
    });
  }
  run.rollout.message = completionMessage(run.members);
}
