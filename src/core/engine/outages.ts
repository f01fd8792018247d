import { equal } from "../equal.ts";
import { forgive } from "../judge/timers.ts";
import type { OutageMemory } from "../model/memory.ts";
import type { Outage } from "../model/record.ts";
import { CLUSTER_ALARM, type ClusterState } from "./state.ts";
import type { Scope } from "./tallies.ts";
import { affectedIn, meetsThreshold, thresholdOf } from "./thresholds.ts";
import { ownVerdicts, remember, type Tracked, zoneOf } from "./tracked.ts";

/** Nodes fail and recover one by one, so a cluster's outage looks at first, and again at last, like a zone's. */
const ZONE_ALERT_DELAY_MS = 10_000;

export function reviewOutages(state: ClusterState): void {
  if (!state.outagesDirty || state.freshFacts === null) return;
  state.outagesDirty = false;
  const before = state.cluster.memory.outages ?? [];
  const found = findOutages(state, before);
  if (before.length === 0 && found.length === 0) return;
  const wholeCluster = found.some(({ zone }) => zone === null);
  const outages = found.map((outage) => announce(state, outage, wholeCluster));
  if (equal(before, outages)) return;
  for (const outage of before) {
    const remaining = outages.find(({ zone }) => zone === outage.zone);
    if (remaining === undefined && outage.announced) announceEnd(state, outage);
    const lifted = outage.thresholds.filter((threshold) => !remaining?.thresholds.includes(threshold));
    if (lifted.length > 0) restartTimeouts(state, outage.zone, lifted);
  }
  state.remember(outages.length > 0 ? { outages } : { outages: undefined, failedProbe: undefined });
  const shown = outages.filter((outage) => outage.announced || !wholeCluster);
  state.update({ outages: shown.map(({ zone, sinceAt, message }) => ({ zone, sinceAt, message })) });
  state.reconsiderWaiting();
}

/** The outage of the Machine's cluster or zone, if there is one by its own policy's thresholds. */
export function outageOver(state: ClusterState, machine: Tracked, extent: "cluster" | "zone"): Outage | null {
  const { outages } = state.cluster.memory;
  const zone = extent === "zone" ? zoneOf(machine) : null;
  if (outages === undefined || (extent === "zone" && zone === null)) return null;
  const threshold = thresholdFor(state, machine, zone);
  return (
    outages.find((each) => each.zone === zone && threshold !== null && each.thresholds.includes(threshold)) ?? null
  );
}

/** An outage's one alert speaks for every Machine in it. */
export function inOutage(state: ClusterState, machine: Tracked): boolean {
  return (outageOver(state, machine, "cluster") ?? outageOver(state, machine, "zone")) !== null;
}

/** Whether its repair would be the one at a time that an outage allows. */
export function wouldProbe(state: ClusterState, machine: Tracked): boolean {
  return machine.observation.node.kind === "deleted" && inOutage(state, machine);
}

function thresholdFor(state: ClusterState, machine: Tracked, zone: string | null): string | null {
  const { brakes } = state.planOf(machine).settings;
  return thresholdOf(zone === null ? brakes.clusterOutage : brakes.zoneOutage);
}

function findOutages(state: ClusterState, before: OutageMemory[]): OutageMemory[] {
  const { scopes } = state.tallies;
  const severalZones = scopes.size > 2;
  const outages: OutageMemory[] = [];
  for (const [zone, scope] of scopes) {
    const { count } = affectedIn(scope);
    if (count === 0 || (zone !== null && !severalZones)) continue;
    const thresholds: string[] = [];
    for (const each of scope.byThreshold.keys()) if (meetsThreshold(each, count, scope.nodes)) thresholds.push(each);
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

function describe(zone: string | null, scope: Scope): string {
  const { count, rule } = affectedIn(scope);
  const symptoms = [
    ...(scope.down > 0 ? ["were not Ready or gone"] : []),
    ...(rule === null ? [] : [`matched ${rule}`]),
  ];
  const place = zone === null ? "The cluster" : `The zone ${zone}`;
  return `${place} has an outage: when it began, ${count} of its ${scope.nodes} Nodes ${symptoms.join(" or ")}.`;
}

function announce(state: ClusterState, outage: OutageMemory, wholeCluster: boolean): OutageMemory {
  if (outage.announced) return outage;
  const { zone } = outage;
  if (zone !== null && wholeCluster) return { ...outage, announceAt: null };
  const announceAt = outage.announceAt ?? state.now + (zone === null ? 0 : ZONE_ALERT_DELAY_MS);
  if (state.now < announceAt) {
    state.schedule.wake(CLUSTER_ALARM, announceAt);
    return { ...outage, announceAt };
  }
  state.emit({
    type: "OUTAGE_STARTED",
    severity: "CRITICAL",
    message: `${state.clusterName}: ${outage.message} Repairs there are held. Look for a shared cause, such as the network or a load balancer.`,
    alert: { key: alertKeyOf(state, zone), status: "FIRING" },
    details: { zone },
  });
  return { ...outage, announceAt, announced: true };
}

function announceEnd(state: ClusterState, { zone }: OutageMemory): void {
  state.emit({
    type: "OUTAGE_ENDED",
    severity: "INFO",
    message: `${state.clusterName}: The outage${zone === null ? "" : ` of the zone ${zone}`} has ended. Timeouts run afresh.`,
    alert: { key: alertKeyOf(state, zone), status: "RESOLVED" },
    details: { zone },
  });
}

function alertKeyOf(state: ClusterState, zone: string | null): string {
  return zone === null ? state.alertKey("outage") : state.alertKey("outage", zone);
}

/** Time spent in an outage says nothing about a Node, so none of it counts. */
function restartTimeouts(state: ClusterState, zone: string | null, lifted: string[]): void {
  for (const machine of state.machines.values()) {
    if (zone !== null && zoneOf(machine) !== zone) continue;
    const threshold = thresholdFor(state, machine, zone);
    if (threshold === null || !lifted.includes(threshold)) continue;
    const { timers } = machine.memory;
    if (timers === undefined && ownVerdicts(machine).every(({ findings }) => findings.length === 0)) continue;
    remember(machine, "timedFromAt", state.now);
    remember(machine, "timers", timers && forgive(timers, state.now));
    state.toJudge.add(machine);
  }
}
