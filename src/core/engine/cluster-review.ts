import { equal } from "../equal.ts";
import type { ClusterState } from "./state.ts";

/** Reports the loss and return of the view, and notes which policy versions a fresh one is judged with. */
export function reviewCluster(state: ClusterState): void {
  if (!state.clusterDirty) return;
  state.clusterDirty = false;
  state.outagesDirty = true;
  announceReachability(state);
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

function announceReachability(state: ClusterState): void {
  const { view, memory } = state.cluster;
  if ((view.kind === "stale") === (memory.unreachableAnnounced ?? false)) return;
  const key = state.alertKey("unreachable");
  state.remember({ unreachableAnnounced: view.kind === "stale" || undefined });
  if (view.kind === "stale") {
    const trouble = view.cause === "clock" ? "cannot be timed" : "cannot be read";
    const message = `${state.clusterName} ${trouble}, so nothing in it is judged or repaired: ${view.reason}`;
    state.emit({ type: "CLUSTER_UNREACHABLE", severity: "WARNING", message, alert: { key, status: "FIRING" } });
  } else {
    const message = `${state.clusterName} can be read again.`;
    state.emit({ type: "CLUSTER_REACHABLE", severity: "INFO", message, alert: { key, status: "RESOLVED" } });
  }
}
