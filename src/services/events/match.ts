import { isIncidentShare } from "../../core/incidents/events.ts";
import { type Labels, MANAGEMENT_LABEL } from "../../core/model/basics.ts";
import { matchesSelector } from "../../core/selector.ts";
import { parseClusterName } from "../../store/cluster-sql.ts";
import { type EventFilter, followsWholeFleet, type LoggedEvent } from "../../store/event-reads.ts";
import type { Scope } from "../../store/scope.ts";
import { confines, inScope } from "../scope.ts";

function holds<Term>(term: Term | null | undefined, test: (term: Term) => boolean): boolean {
  return term === null || term === undefined || test(term);
}

export function isNamed(cluster: { name: string; namespace: string; labels: Labels }, text: string): boolean {
  const { name, namespace, registration } = parseClusterName(text);
  return (
    cluster.name === name &&
    holds(namespace, (wanted) => cluster.namespace === wanted) &&
    holds(registration, (wanted) => cluster.labels[MANAGEMENT_LABEL] === wanted)
  );
}

/** In memory, what `readEvents` asks of Postgres. */
export function matchesEvent(event: LoggedEvent, scope: Scope, filter: EventFilter): boolean {
  const { cluster, clusterId, machine } = event;
  return (
    (cluster ? inScope(scope, cluster.labels) : (event.reach ?? [{}]).every((selector) => confines(scope, selector))) &&
    !(isIncidentShare(event) && followsWholeFleet(scope, filter)) &&
    (event.isAlert || !filter.alertsOnly) &&
    holds(filter.types, (types) => types.includes(event.type)) &&
    holds(filter.severities, (severities) => severities.includes(event.severity)) &&
    holds(filter.clusterIds, (ids) => clusterId !== null && ids.includes(clusterId)) &&
    holds(filter.cluster, (text) => cluster !== null && isNamed(cluster, text)) &&
    holds(filter.clusterSelector, (selector) => cluster !== null && matchesSelector(selector, cluster.labels)) &&
    holds(filter.machine, (key) => key.clusterId === clusterId && key.uid === machine?.uid) &&
    holds(filter.machineName, (name) => machine?.name === name) &&
    holds(filter.remediationId, (id) => event.remediationId === id) &&
    holds(filter.sinceAt, (at) => event.occurredAt >= at)
  );
}
