import { raise } from "../alerts/raise.ts";
import { equal } from "../equal.ts";
import { isNodeReady } from "../judge/match.ts";
import type { Instant } from "../model/basics.ts";
import type { Incident } from "../model/incident.ts";
import type { OutageMemory } from "../model/memory.ts";
import type { Outage } from "../model/record.ts";
import { restartRunningTimeouts } from "./lifecycle.ts";
import { explains, incidentOver, incidentWaitMs, mergeAlert, sharedIncidents } from "./incidents.ts";
import { CLUSTER_ALARM, type ClusterContext, type ClusterReader, type ClusterState } from "./state.ts";
import type { NodeTally } from "./tallies.ts";
import { affectedIn, allFailAlike, meetsThreshold, thresholdOf } from "./thresholds.ts";
import { ownVerdicts, type Tracked, zoneOf } from "./tracked.ts";

/** Nodes fail and recover one by one, so a cluster's outage looks at first, and again at last, like a zone's. */
const ZONE_ALERT_DELAY_MS = 10_000;

export function reviewOutages(state: ClusterState): void {
  if (!state.work.outagesDirty || state.freshFacts === null) return;
  state.work.outagesDirty = false;
  const before = state.cluster.memory.outages ?? [];
  const found = findOutages(state, before);
  if (before.length === 0 && found.length === 0) return;
  const wholeCluster = found.some(({ zone }) => zone === null);
  const incidents = sharedIncidents(state);
  const outages = found.map((outage) =>
    explains(state, incidents, outage.zone)
      ? leaveToIncidents(state, outage, incidents)
      : announce(state, outage, wholeCluster),
  );
  if (equal(before, outages)) return;
  for (const outage of before) {
    const remaining = outages.find(({ zone }) => zone === outage.zone);
    if (remaining === undefined && outage.announced) announceEnd(state, outage);
    const lifted = outage.thresholds.filter((threshold) => !remaining?.thresholds.includes(threshold));
    if (lifted.length > 0) restartTimeoutsIn(state, outage.zone, lifted);
  }
  state.remember(outages.length > 0 ? { outages } : { outages: undefined, failedProbe: undefined });
  const shown = outages.filter((outage) => outage.announced || outage.zone === null || !wholeCluster);
  state.update({ outages: shown.map(({ zone, sinceAt, message }) => ({ zone, sinceAt, message })) });
  state.work.reconsiderWaiting();
}

/** The outage of the Machine's cluster or zone, if there is one by its own policy's thresholds. */
export function outageOver(state: ClusterReader, machine: Tracked, extent: "cluster" | "zone"): Outage | null {
  const { outages } = state.cluster.memory;
  const zone = extent === "zone" ? zoneOf(machine) : null;
  if (outages === undefined || (extent === "zone" && zone === null)) return null;
  const threshold = thresholdFor(state, machine, zone);
  return (
    outages.find((each) => each.zone === zone && threshold !== null && each.thresholds.includes(threshold)) ?? null
  );
}

/** The one alert of an outage or an incident speaks for every Machine in it. */
export function inOutage(state: ClusterReader, machine: Tracked): boolean {
  return (
    (outageOver(state, machine, "cluster") ?? outageOver(state, machine, "zone") ?? incidentOver(state, machine)) !==
    null
  );
}

/** Whether its repair would be the one at a time that an outage allows. */
export function wouldProbe(state: ClusterReader, machine: Tracked): boolean {
  return machine.observation.node.kind === "deleted" && inOutage(state, machine);
}

/**
 * For a new Machine that is condemned: when the last of its batch times out, if their failing too would make an outage.
 * Its batch is those made, or due, within half of its timeout after it. A scale-up that has only just begun is not.
 */
export function batchDueAt(state: ClusterReader, machine: Tracked, wantedAt: Instant): Instant | null {
  const timeouts = ownVerdicts(machine).flatMap(({ findings }) => findings.map((each) => each.timeoutSeconds));
  const marginMs = Math.max(0, ...timeouts) * 500;
  const madeBy = machine.observation.machine.createdAt + marginMs;
  const dueAt = ({ verdict }: Tracked): Instant => verdict.deadlineAt ?? Infinity;
  const batch = [...state.joining].filter(
    (other) =>
      dueAt(other) <= wantedAt + marginMs || (dueAt(other) < Infinity && other.observation.machine.createdAt <= madeBy),
  );
  const makesOutage = (zone: string | null): boolean => {
    const threshold = thresholdFor(state, machine, zone);
    const more = zone === null ? batch.length : batch.filter((other) => zoneOf(other) === zone).length;
    return threshold !== null && more > 0 && isOutage(state, zone, threshold, more);
  };
  if (![null, zoneOf(machine)].some(makesOutage)) return null;
  return batch.reduce((at, other) => Math.max(at, dueAt(other) + 1), state.now + 1);
}

/** `more` Nodes, which are not counted yet, are taken to be not Ready. */
function isOutage(state: ClusterReader, zone: string | null, threshold: string, more = 0): boolean {
  const { tallies } = state;
  const scope = tallies.scopes.get(zone);
  if (scope === undefined || (zone !== null && tallies.scopes.size <= 2)) return false;
  if (meetsThreshold(threshold, affectedIn(scope).count + more, scope.nodes + more)) return true;
  const { count, notReady, gone, byRule } = tallies.workers;
  if (zone !== null) return false;
  if (allFailAlike(threshold, { count: count + more, notReady: notReady + more, gone, byRule })) return true;
  // A lone worker has only the control plane to be compared with.
  if (count !== 1 || notReady !== 1 || scope.down < scope.nodes) return false;
  const members = [...state.occupancy.controlPlane].filter(({ observation }) => observation.node.kind === "present");
  const down = members.filter(({ observation }) => !isNodeReady(observation.node));
  return allFailAlike(threshold, { count: 1 + members.length, notReady: 1 + down.length, gone: 0, byRule });
}

export function thresholdFor(state: ClusterReader, machine: Tracked, zone: string | null): string | null {
  const { brakes } = state.planOf(machine).settings;
  return thresholdOf(zone === null ? brakes.clusterOutage : brakes.zoneOutage);
}

function findOutages(state: ClusterReader, before: OutageMemory[]): OutageMemory[] {
  const outages: OutageMemory[] = [];
  for (const [zone, scope] of state.tallies.scopes) {
    if (affectedIn(scope).count === 0) continue;
    const thresholds: string[] = [];
    for (const each of scope.byThreshold.keys()) if (isOutage(state, zone, each)) thresholds.push(each);
    if (thresholds.length === 0) continue;
    const known = before.find((outage) => outage.zone === zone);
    const outage = known ?? {
      zone,
      sinceAt: state.now,
      message: describe(zone, scope),
      announceAt: null,
      announced: false,
    };
    outages.push({ ...outage, thresholds: thresholds.sort() });
  }
  return outages.sort((a, b) => ((a.zone ?? "") < (b.zone ?? "") ? -1 : 1));
}

function describe(zone: string | null, scope: NodeTally): string {
  const { count, rule } = affectedIn(scope);
  const symptoms = [
    ...(scope.down > 0 ? ["were not Ready or gone"] : []),
    ...(rule === null ? [] : [`matched ${rule}`]),
  ];
  const place = zone === null ? "The cluster" : `The zone ${zone}`;
  return `${place} has an outage: when it began, ${count} of its ${scope.nodes} Nodes ${symptoms.join(" or ")}.`;
}

function announce(state: ClusterContext, outage: OutageMemory, wholeCluster: boolean): OutageMemory {
  if (outage.announced) return outage;
  const { zone } = outage;
  if (zone !== null && wholeCluster) return { ...outage, announceAt: null };
  const announceAt = outage.announceAt ?? state.now + (zone === null ? incidentWaitMs(state) : ZONE_ALERT_DELAY_MS);
  if (state.now < announceAt) {
    state.schedule.wake(CLUSTER_ALARM, announceAt);
    return { ...outage, announceAt };
  }
  state.emit({
    type: "OUTAGE_STARTED",
    ...raise("Outage", alertKeyOf(state, zone)),
    message: `${state.clusterName}: ${outage.message} Repairs there are held. Look for a shared cause, such as the network or a load balancer.`,
    details: { zone },
  });
  return { ...outage, announceAt, announced: true };
}

/** The outage still holds its Machines. An alert that it has raised stays until an incident's has taken its place. */
function leaveToIncidents(state: ClusterContext, outage: OutageMemory, incidents: readonly Incident[]): OutageMemory {
  if (outage.announced && incidents.some(({ announceAt }) => state.now < announceAt)) return outage;
  if (outage.announced) mergeAlert(state, alertKeyOf(state, outage.zone), "The outage");
  return { ...outage, announceAt: null, announced: false };
}

function announceEnd(state: ClusterContext, { zone }: OutageMemory): void {
  state.emit({
    type: "OUTAGE_ENDED",
    severity: "INFO",
    message: `${state.clusterName}: The outage${zone === null ? "" : ` of the zone ${zone}`} has ended. Timeouts run afresh.`,
    alert: { key: alertKeyOf(state, zone), status: "RESOLVED" },
    details: { zone },
  });
}

function alertKeyOf(state: ClusterContext, zone: string | null): string {
  return zone === null ? state.alertKey("outage") : state.alertKey("outage", zone);
}

function restartTimeoutsIn(state: ClusterContext, zone: string | null, lifted: string[]): void {
  for (const machine of state.machines.values()) {
    if (zone !== null && zoneOf(machine) !== zone) continue;
    const threshold = thresholdFor(state, machine, zone);
    if (threshold !== null && lifted.includes(threshold)) restartRunningTimeouts(state, machine);
  }
}
