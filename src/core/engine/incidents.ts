import { equal } from "../equal.ts";
import { raising, resolving } from "../incidents/events.ts";
import { FACTOR_TRAITS, factorOf, factorsOf } from "../incidents/factors.ts";
import { type Tally, takesPart, talliesOf } from "../incidents/tally.ts";
import { TRUSTED_GAP_MS } from "../judge/timers.ts";
import { MANAGEMENT_LABEL } from "../model/basics.ts";
import type { Census, FactorKey, Incident } from "../model/incident.ts";
import type { IncidentMemory } from "../model/memory.ts";
import { restartRunningTimeouts } from "./lifecycle.ts";
import { CLUSTER_ALARM, type ClusterContext, type ClusterReader } from "./state.ts";
import type { Tracked } from "./tracked.ts";

// One cluster's part in the fleet's incidents, which reach it with its rules.

/** How long a cluster keeps back an alert that an incident may be about to raise for it. */
const INCIDENT_WAIT_MS = 5000;

export function incidentWaitMs({ rules }: ClusterReader): number {
  return rules.incidents === undefined ? 0 : INCIDENT_WAIT_MS;
}

export function censusOf(state: ClusterReader): Census {
  const { view } = state.cluster;
  const management = state.rules.labels[MANAGEMENT_LABEL] ?? null;
  if (state.freshFacts !== null) return { management, view: "fresh", cohorts: state.cohorts.list() };
  return {
    management,
    view: view.kind === "stale" && view.cause === "management" ? "managementLost" : "stale",
    cohorts: null,
  };
}

/** The earliest incident that the Machine belongs to, unless its policy has turned that brake off. */
export function incidentOver(state: ClusterReader, machine: Tracked): Incident | null {
  return state.rules.incidents?.find(({ factor }) => belongsTo(state, machine, factor)) ?? null;
}

function belongsTo(state: ClusterReader, machine: Tracked, factor: FactorKey): boolean {
  return factorsOf(state.cohorts.traitsOf(machine)).includes(factor) && hasBrakeFor(state, machine, factor);
}

function hasBrakeFor(state: ClusterReader, machine: Tracked, factor: FactorKey): boolean {
  return state.planOf(machine).settings.brakes[FACTOR_TRAITS[factorOf(factor).kind].brake].enabled;
}

function isOfManagement(factor: FactorKey): boolean {
  return factorOf(factor).kind === "MANAGEMENT_CLUSTER";
}

/** The open incidents in which this cluster has a share. */
export function sharedIncidents(state: ClusterReader): Incident[] {
  const { incidents = [] } = state.rules;
  if (incidents.length === 0) return [];
  const tallies = talliesOf(censusOf(state));
  return incidents.filter(({ factor }) => hasShare(tallies.get(factor)));
}

function hasShare(tally: Tally | undefined): boolean {
  return tally !== undefined && takesPart(tally);
}

/** Whether incidents account for most of the failed Nodes of a zone or, for null, of the cluster. */
export function explains(state: ClusterReader, incidents: readonly Incident[], zone: string | null): boolean {
  if (incidents.length === 0) return false;
  let lead = 0;
  for (const cohort of state.cohorts.list()) {
    if (!cohort.failed || (zone !== null && cohort.zone !== zone)) continue;
    const factors = factorsOf(cohort);
    lead += incidents.some(({ factor }) => factors.includes(factor)) ? cohort.nodes : -cohort.nodes;
  }
  return lead > 0;
}

/** Resolves an alert that the cluster raised before an incident was known to be behind it. */
export function mergeAlert(state: ClusterContext, key: string, subject: string): void {
  state.emit({
    type: "ALERT_MERGED",
    severity: "INFO",
    message: `${state.clusterName}: ${subject} goes on, and is now reported as part of an incident.`,
    alert: { key, status: "RESOLVED" },
  });
}

/** Keeps the cluster's share of each alert in step, and gives fresh timeouts to those who leave an incident. */
export function reviewIncidents(state: ClusterContext): void {
  const { incidents } = state.rules;
  const before = state.cluster.memory.incidents ?? [];
  if (!state.work.outagesDirty || incidents === undefined || incidents.length + before.length === 0) return;
  const isFresh = state.freshFacts !== null;
  const tallies = talliesOf(censusOf(state));
  const after: IncidentMemory[] = [];
  for (const incident of incidents) {
    const known = before.find(({ id }) => id === incident.id);
    const tally = tallies.get(incident.factor);
    // A cluster that cannot be read may have been hit unseen, so it too gets fresh timeouts afterwards.
    const stays = tally !== undefined || (!isFresh && (known !== undefined || hasNodesWith(state, incident.factor)));
    if (isOfManagement(incident.factor) ? !hasShare(tally) : !stays) continue;
    const alerted = known?.alerted === true || (hasShare(tally) && raiseShare(state, incident));
    const { view } = state.cluster;
    const lost = isOfManagement(incident.factor) && view.kind === "stale" ? { lostAt: view.sinceAt } : {};
    after.push({ id: incident.id, factor: incident.factor, alerted, ...lost });
  }
  for (const left of before.filter(({ id }) => !after.some((each) => each.id === id))) {
    if (left.alerted) state.emit(inCluster(state, resolving(left, state.alertKey("incident", left.id))));
    // Timeouts restart from the moment at which the Machines can be seen again.
    if (isFresh) release(state, left);
    else if (!after.some(({ factor }) => factor === left.factor)) after.push({ ...left, alerted: false });
  }
  if (!equal(before, after)) state.remember({ incidents: after.length > 0 ? after : undefined });
}

function hasNodesWith(state: ClusterReader, factor: FactorKey): boolean {
  return state.cohorts.list().some((cohort) => factorsOf(cohort).includes(factor));
}

/** Returns whether its time has come. */
function raiseShare(state: ClusterContext, incident: Incident): boolean {
  if (state.now < incident.announceAt) {
    state.schedule.wake(CLUSTER_ALARM, incident.announceAt);
    return false;
  }
  state.emit(inCluster(state, raising(incident, state.alertKey("incident", incident.id), "")));
  return true;
}

function inCluster<Event extends { message: string }>({ clusterName }: ClusterReader, event: Event): Event {
  return { ...event, message: `${clusterName}: ${event.message}` };
}

function release(state: ClusterContext, { factor, lostAt = -Infinity }: IncidentMemory): void {
  // Or a management cluster that often drops out for a moment would put off every repair for good.
  if (state.now - lostAt < TRUSTED_GAP_MS) return;
  const concerns = isOfManagement(factor) ? hasBrakeFor : belongsTo;
  for (const machine of state.machines.values()) {
    if (concerns(state, machine, factor)) restartRunningTimeouts(state, machine);
  }
  if (state.cluster.memory.outages === undefined) state.remember({ failedProbe: undefined });
  state.work.reconsiderWaiting();
}
