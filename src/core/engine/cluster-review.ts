import { expireMissingReplacements } from "./missing-replacements.ts";
import { raise } from "../alerts/raise.ts";
import { equal } from "../equal.ts";
import { incidentWaitMs, mergeAlert, sharedIncidents } from "./incidents.ts";
import { CLUSTER_ALARM, type ClusterContext, type ClusterState } from "./state.ts";

/** An API server that restarts or fails over is back well within this. */
const LOST_AFTER_MINUTES = 5;

/** Reports the loss and return of the view, and notes which policy versions a fresh one is judged with. */
export function reviewCluster(state: ClusterState): void {
  if (!state.work.clusterDirty) return;
  state.work.clusterDirty = false;
  state.work.outagesDirty = true;
  announceReachability(state);
  announceLastingLoss(state);
  expireMissingReplacements(state);
  if (state.freshFacts === null) return;
  const before = state.cluster.judgedWith;
  const judgedWith = Object.fromEntries(
    state.rules.policies.map(({ name, version }) => {
      const known = before[name];
      return [name, known?.version === version ? known : { version, sinceAt: state.now }];
    }),
  );
  if (!equal(before, judgedWith)) state.update({ judgedWith });
}

function announceReachability(state: ClusterContext): void {
  const { view, memory } = state.cluster;
  const announced = memory.unreachableAnnounced ?? false;
  const inIncident = sharedIncidents(state).length > 0 && view.kind === "stale";
  const mayJoinIncident = view.kind === "stale" && view.cause === "management" && !announced && !inIncident;
  const announceAt = mayJoinIncident ? (memory.unreachableAnnounceAt ?? state.now + incidentWaitMs(state)) : undefined;
  if (announceAt !== memory.unreachableAnnounceAt) state.remember({ unreachableAnnounceAt: announceAt });
  if (announceAt !== undefined && state.now < announceAt) return state.schedule.wake(CLUSTER_ALARM, announceAt);
  if ((view.kind === "stale" && !inIncident) === announced) return;
  const key = state.alertKey("unreachable");
  // A wrong clock stops every cluster at once, and must not page for each.
  const mayPage = !announced && view.kind === "stale" && view.cause !== "clock";
  const lostAnnounceAt = mayPage ? state.now + LOST_AFTER_MINUTES * 60_000 : undefined;
  state.remember({ unreachableAnnounced: !announced || undefined, lostAnnounceAt });
  if (inIncident) {
    mergeAlert(state, key, "The loss of contact");
  } else if (view.kind === "stale") {
    const trouble = view.cause === "clock" ? "cannot be timed" : "cannot be read";
    const message = `${state.clusterName} ${trouble}, so nothing in it is judged or repaired: ${view.reason}`;
    state.emit({ type: "CLUSTER_UNREACHABLE", message, ...raise("ClusterUnreachable", key) });
  } else {
    const message = `${state.clusterName} can be read again.`;
    state.emit({ type: "CLUSTER_REACHABLE", severity: "INFO", message, alert: { key, status: "RESOLVED" } });
  }
}

function announceLastingLoss(state: ClusterContext): void {
  const { view, memory } = state.cluster;
  if (memory.lostAnnounceAt === undefined || view.kind !== "stale") return;
  if (state.now < memory.lostAnnounceAt) return state.schedule.wake(CLUSTER_ALARM, memory.lostAnnounceAt);
  state.remember({ lostAnnounceAt: undefined });
  const message = `${state.clusterName} has not been read for ${LOST_AFTER_MINUTES} minutes, so nothing in it is judged or repaired: ${view.reason}`;
  state.emit({ type: "CLUSTER_UNREACHABLE", message, ...raise("ClusterLost", state.alertKey("unreachable")) });
}
