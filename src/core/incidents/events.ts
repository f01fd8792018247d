import { raise } from "../alerts/raise.ts";
import type { Instant } from "../model/basics.ts";
import { type EventFields, type FleetEvent, fleetEvent } from "../model/event.ts";
import type { Incident } from "../model/incident.ts";
import { counted } from "../words.ts";
import type { IncidentChanges, IncidentDetector } from "./detector.ts";
import { FACTOR_TRAITS, factorOf, factorText, summaryOf } from "./factors.ts";
import type { Tally } from "./tally.ts";

type Named = Pick<Incident, "id" | "factor">;

/** The fleet's one alert for each incident. */
export function incidentEvents(detector: IncidentDetector, changes: IncidentChanges, now: Instant): FleetEvent[] {
  const events = [
    ...changes.announced.map((each) => raising(each, `incident/${each.id}`, extentOf(detector.tallyOf(each.factor)))),
    ...changes.ended.filter(({ announced }) => announced).map((each) => resolving(each, `incident/${each.id}`)),
  ];
  return events.map((event) => fleetEvent(now, event));
}

export function raising({ id, factor: key }: Named, alertKey: string, extent: string): EventFields {
  const factor = factorOf(key);
  const { events, advice, alert, fact } = FACTOR_TRAITS[factor.kind];
  return {
    type: events.started,
    ...raise(alert, alertKey),
    message: `${summaryOf(factor)} ${extent}Their repairs are held. ${advice}`,
    details: { incidentId: id, factor: { ...factor }, ...(fact && { [fact]: factor.name }) },
  };
}

export function resolving({ id, factor: key }: Named, alertKey: string): EventFields {
  const factor = factorOf(key);
  return {
    type: FACTOR_TRAITS[factor.kind].events.ended,
    severity: "INFO",
    message: `The incident of ${factorText(factor)} has ended. Timeouts run afresh.`,
    alert: { key: alertKey, status: "RESOLVED" },
    details: { incidentId: id, factor: { ...factor } },
  };
}

function extentOf({ nodes, failed }: Tally): string {
  return nodes === 0 ? "" : `${failed} of ${counted(nodes, "Node")} are affected. `;
}

/**
 * A cluster's share of an incident's alert. It is for those who follow only some clusters: they may not read the
 * fleet's alert, and whoever may needs no other.
 */
export function isIncidentShare({ clusterId, details }: Pick<FleetEvent, "clusterId" | "details">): boolean {
  return clusterId !== null && "incidentId" in details;
}
