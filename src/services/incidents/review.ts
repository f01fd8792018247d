import { randomUUID } from "node:crypto";
import { type CountedCensus, IncidentDetector, LONGEST_WAIT_MS } from "../../core/incidents/detector.ts";
import { incidentEvents } from "../../core/incidents/events.ts";
import { ALL_NODES, emptyTally, takesPart, talliesOf } from "../../core/incidents/tally.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { FleetEvent } from "../../core/model/event.ts";
import type { Census, FactorKey, Incident } from "../../core/model/incident.ts";
import type { Hold } from "../../core/model/verdict.ts";
import type { SqlDb } from "../../store/database.ts";
import {
  loadCensuses,
  loadCensusesWithFaults,
  loadTallies,
  saveCensuses,
  saveTallies,
  takeReports,
} from "../../store/incidents/censuses.ts";
import {
  loadOpenIncidents,
  lockIncidents,
  type MemberCount,
  saveIncidents,
  saveMembers,
} from "../../store/incidents/incidents.ts";
import { bumpRevision } from "../../store/revisions.ts";

export interface IncidentReview {
  /** For the caller to append, last in its transaction. */
  events: FleetEvent[];
  /** An incident began or ended, so workers must load their rules again. */
  changed: boolean;
}

/** Counts every census that any worker has committed, and starts, announces and ends incidents accordingly. */
export async function reviewIncidents(tx: SqlDb, now: Instant): Promise<IncidentReview> {
  await lockIncidents(tx);
  const reports = await takeReports(tx);
  const clusterIds = [...new Set(reports.map(({ clusterId }) => clusterId))];
  const censuses = await loadCensuses(tx, clusterIds);
  const open = await loadOpenIncidents(tx);
  const touched = factorsIn([...censuses.values(), ...reports.flatMap(({ census }) => census ?? [])]);
  const tallies = await loadTallies(tx, [ALL_NODES, ...touched, ...open.map(({ factor }) => factor)]);

  const detector = new IncidentDetector(censuses, tallies, open);
  for (const { clusterId, census } of reports) detector.count(clusterId, census, now);
  const changes = detector.review(now, randomUUID);

  await saveCensuses(tx, clusterIds, censuses);
  await saveTallies(tx, touched, tallies);
  await saveIncidents(tx, changes, now);
  await saveMembers(tx, memberCounts(open, clusterIds, censuses), now);
  if (changes.started.length > 0) {
    const withFaults = await loadCensusesWithFaults(tx);
    await saveMembers(tx, memberCounts(changes.started, [...withFaults.keys()], withFaults), now);
  }
  const changed = changes.started.length + changes.ended.length > 0;
  if (changed) await bumpRevision(tx, "incidents");
  return { events: incidentEvents(detector, changes, now), changed };
}

/** By cluster, the hold on those that must wait to see whether their fault is spreading. */
export async function loadIncidentWaits(db: SqlDb, clusterIds: number[], now: Instant): Promise<Map<number, Hold>> {
  const censuses = await loadCensuses(db, clusterIds);
  const recent = [...censuses.values()].filter(({ failingSinceAt }) => (failingSinceAt ?? 0) > now - LONGEST_WAIT_MS);
  const waits = new Map<number, Hold>();
  if (recent.length === 0) return waits;
  const detector = new IncidentDetector(censuses, await loadTallies(db, factorsIn(recent)));
  for (const clusterId of clusterIds) {
    const hold = detector.waitFor(clusterId, now);
    if (hold !== null) waits.set(clusterId, hold);
  }
  return waits;
}

/** Whatever their views, so that a stale census brings the factors of the cohorts that it keeps. */
function factorsIn(censuses: readonly Census[]): FactorKey[] {
  return [...new Set(censuses.flatMap((census) => [...talliesOf({ ...census, view: "fresh" }).keys()]))];
}

function memberCounts(
  incidents: readonly Incident[],
  clusterIds: readonly number[],
  censuses: Map<number, CountedCensus>,
): MemberCount[] {
  if (incidents.length === 0) return [];
  return clusterIds.flatMap((clusterId) => {
    const census = censuses.get(clusterId);
    const tallies = census && talliesOf(census);
    const lastSeen = census?.view === "fresh" ? tallies : census && talliesOf({ ...census, view: "fresh" });
    return incidents.map(({ id, factor }) => {
      const { nodes, failed } = lastSeen?.get(factor) ?? emptyTally();
      return { incidentId: id, clusterId, nodes, failed, joins: takesPart(tallies?.get(factor) ?? emptyTally()) };
    });
  });
}
