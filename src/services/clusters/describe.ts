import { inheritedMode, modeOf } from "../../core/cluster-mode.ts";
import { totalOf } from "../../core/counts.ts";
import type { Instant, Mode } from "../../core/model/basics.ts";
import type { Counts } from "../../core/model/record.ts";
import type { Readiness } from "../../core/model/verdict.ts";
import type { ClusterView } from "../../store/cluster-reads.ts";
import type { ConnectionState } from "../../store/cluster-sql.ts";

export interface ConnectionStatus {
  state: ConnectionState;
  message: string;
  sinceAt: Instant | null;
  observedAt: Instant | null;
}

export const UNATTENDED_MESSAGE = "No worker is watching this cluster, so nothing in it is judged or repaired.";

export function connectionOf(cluster: ClusterView): ConnectionStatus {
  const { connectionState: state, observedAt, view } = cluster;
  const status = (message: string, sinceAt: Instant | null): ConnectionStatus => ({
    state,
    message,
    sinceAt,
    observedAt,
  });
  if (cluster.removedAt !== null) return status("The cluster was removed.", cluster.removedAt);
  if (state === "UNATTENDED") return status(cluster.workerProblem ?? UNATTENDED_MESSAGE, cluster.attendedAt);
  if (view?.kind === "stale") return status(view.reason, view.sinceAt);
  if (view?.kind !== "fresh") return status("The cluster has not been read yet.", cluster.createdAt);
  return status(
    cluster.method === "WATCH" ? "Watching." : `Polling every ${cluster.pollIntervalSeconds} s.`,
    view.sinceAt,
  );
}

/** False as soon as one Machine is known not to be ready; unknown if those that we cannot see are the only doubt. */
export function rollUpReadiness(counts: Counts): Readiness {
  const total = totalOf(counts);
  if (total === 0) return { status: "Unknown", message: "There are no Machines." };
  const unseen = counts.byState.UNKNOWN;
  const message = `${counts.ready} of ${total} Machines ready${unseen > 0 ? `; ${unseen} cannot be seen` : ""}.`;
  if (counts.ready === total) return { status: "True", message };
  return { status: total - counts.ready <= unseen ? "Unknown" : "False", message };
}

export interface ModeOrigin {
  decidedBy: "PIN" | ModeOrigin["inheritedFrom"];
  inheritedMode: Mode;
  inheritedFrom: "CLUSTER_MODE" | "REGISTRATION";
  clusterModeName: string | null;
  message: string;
}

export function inheritedModeOf({ registrationMode, clusterMode }: ClusterView): Mode {
  return inheritedMode(registrationMode, clusterMode?.spec ?? null);
}

export function modeOriginOf(cluster: ClusterView): ModeOrigin {
  const { clusterMode, registrationName, overrides } = cluster;
  const inherited = inheritedModeOf(cluster);
  const byLabel = clusterMode !== null && modeOf(clusterMode.spec) === inherited;
  const inheritedFrom = byLabel ? "CLUSTER_MODE" : "REGISTRATION";
  const capped =
    clusterMode &&
    `, which allows no more although ClusterMode ${clusterMode.name} asks for ${modeOf(clusterMode.spec).toLowerCase()}`;
  const giver = byLabel ? `ClusterMode ${clusterMode.name}` : `registration ${registrationName}${capped ?? ""}`;
  const inheritance = `${inherited.toLowerCase()} from ${giver}`;
  return {
    decidedBy: overrides.mode === null ? inheritedFrom : "PIN",
    inheritedMode: inherited,
    inheritedFrom,
    clusterModeName: clusterMode?.name ?? null,
    message:
      overrides.mode === null
        ? `It inherits ${inheritance}.`
        : `It is pinned, and would otherwise inherit ${inheritance}.`,
  };
}
