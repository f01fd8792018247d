import { labelText, moment, plural, relative, span, stateCell, tally, versioned } from "../format.ts";
import type {
  ClusterFragment,
  CountsFragment,
  DescribeClusterQuery,
  EffectiveCheckFragment,
} from "../generated/operations.ts";
import { printFacts, printSection } from "../output.ts";
import { typed } from "../words.ts";
import { printEffectiveChecks } from "./machine.ts";

export function countsText({ total, ready: _ready, coverage: _coverage, held, ...states }: CountsFragment): string {
  return total === 0 ? "none" : `${tally(states)}${held > 0 ? `; ${held} held` : ""}`;
}

export function machinesText({ counts, connection }: Pick<ClusterFragment, "counts" | "connection">): string {
  return counts.total === 0 && connection.state !== "CONNECTED" ? "not known" : countsText(counts);
}

export function coverageText({ coverage }: CountsFragment): string {
  return tally({
    "checked by nothing": coverage.none,
    "by a policy": coverage.policy,
    "by a class default": coverage.classDefault,
    guarded: coverage.guarded,
    "by their cluster's own check": coverage.native,
    exempt: coverage.exempt,
  });
}

export function methodText({ method, pollIntervalSeconds }: { method: string; pollIntervalSeconds: number }): string {
  return method === "POLL" ? `poll every ${span(pollIntervalSeconds)}` : "watch";
}

/** The worst thing that there is to say about a cluster beside its counts. */
export function clusterProblem({
  guard,
  lifecycle,
  connection,
  outages,
  problems,
  paused,
  counts,
}: ClusterFragment): string | null {
  if (lifecycle !== "ACTIVE") return typed(lifecycle);
  if (connection.state !== "CONNECTED") return connection.message;
  const [malformed] = problems;
  return (
    outages[0]?.message ??
    (guard.impaired ? guard.message : null) ??
    (malformed && `${malformed.kind} ${malformed.name}: ${malformed.message}`) ??
    (counts.coverage.none > 0 ? `nothing checks ${plural(counts.coverage.none, "Machine")}` : null) ??
    (paused ? "paused" : null)
  );
}

/** Default repair settings are left out: they are many, and the same for every policy. */
function withoutRepairDefaults(check: EffectiveCheckFragment): EffectiveCheckFragment {
  return {
    ...check,
    values: check.values.filter(({ path, source }) => source !== "DEFAULT" || path.startsWith("checks.")),
  };
}

export function printCluster(cluster: NonNullable<DescribeClusterQuery["cluster"]>, wide: boolean): void {
  const { connection, readiness } = cluster;
  printFacts([
    ["Cluster", cluster.qualifiedName],
    ["Health", stateCell(cluster.health)],
    ["Machines", machinesText(cluster)],
    ["Coverage", coverageText(cluster.counts)],
    ["Ready", [readiness.status, readiness.message].filter(Boolean).join(": ")],
    ["Mode", `${typed(cluster.mode)}. ${cluster.modeOrigin.message}`],
    ["Repairs now", `${typed(cluster.repairer.who)}. ${cluster.repairer.reason}`],
    ["Guard", cluster.guard.state !== "OFF" && `${typed(cluster.guard.state)}. ${cluster.guard.message}`],
    ["Paused", cluster.paused && "yes"],
    ["Lifecycle", cluster.lifecycle !== "ACTIVE" && typed(cluster.lifecycle)],
    ["Provider", typed(cluster.provider)],
    [
      "Connection",
      `${connection.state}, by ${methodText(cluster)}${connection.state === "CONNECTED" ? "" : `: ${connection.message}`}`,
    ],
    ["Data from", moment(connection.observedAt) ?? "never read"],
    ["Worker", cluster.worker && `${cluster.worker.name}, on ${cluster.worker.hostname}`],
    ["Labels", labelText(cluster.labels)],
  ]);
  printSection(
    "Outages",
    cluster.outages.map(({ zone, sinceAt, message }) => [zone ?? "whole cluster", relative(sinceAt), message]),
  );
  printSection(
    "Unreadable objects",
    cluster.problems.map(({ kind, name, message }) => [`${kind}/${name}`, message]),
  );
  printSection(
    "Warnings",
    cluster.mirroredChecks.flatMap(({ name, warnings }) => warnings.map((warning) => [name, warning])),
  );
  printSection(
    "Pools",
    cluster.pools.map(({ name, counts }) => [name, `${counts.ready}/${counts.total}`, countsText(counts)]),
    ["NAME", "READY", "MACHINES"],
  );
  printSection(
    "Zones",
    cluster.zones
      .filter(({ name }) => name !== null)
      .map(({ name, counts }) => [name, `${counts.ready}/${counts.total}`, countsText(counts)]),
    ["NAME", "READY", "MACHINES"],
  );
  printSection(
    "Policies",
    cluster.activePolicies.map(({ name, version, pinned }) => [
      versioned(name, version),
      pinned ? "set by a rollout" : "",
    ]),
  );
  printSection(
    "Class",
    cluster.classUses.map(({ className, machineDeployment, relation }) => [
      machineDeployment ?? "control plane",
      `${typed(relation)} ${className}`,
    ]),
  );
  printEffectiveChecks(wide ? cluster.effectiveChecks : cluster.effectiveChecks.map(withoutRepairDefaults));
}
