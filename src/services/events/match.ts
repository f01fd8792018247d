import { matchesSelector } from "../../core/selector.ts";
import type { EventFilter, LoggedEvent } from "../../store/event-reads.ts";
import type { Scope } from "../../store/scope.ts";
import { inScope } from "../scope.ts";

function holds<Term>(term: Term | null | undefined, test: (term: Term) => boolean): boolean {
  return term === null || term === undefined || test(term);
}

/** In memory, what `readEvents` asks of Postgres. */
export function matchesEvent(event: LoggedEvent, scope: Scope, filter: EventFilter): boolean {
  const { cluster, clusterId, machine } = event;
  return (
    (cluster ? inScope(scope, cluster.labels) : scope.kind === "fleet") &&
    (event.isAlert || !filter.alertsOnly) &&
    holds(filter.types, (types) => types.includes(event.type)) &&
    holds(filter.severities, (severities) => severities.includes(event.severity)) &&
    holds(filter.clusterIds, (ids) => clusterId !== null && ids.includes(clusterId)) &&
    holds(filter.cluster, (name) => cluster?.name === name) &&
    holds(filter.clusterSelector, (selector) => cluster !== null && matchesSelector(selector, cluster.labels)) &&
    holds(filter.machine, (key) => key.clusterId === clusterId && key.uid === machine?.uid) &&
    holds(filter.machineName, (name) => machine?.name === name) &&
    holds(filter.remediationId, (id) => event.remediationId === id) &&
    holds(filter.sinceAt, (at) => event.occurredAt >= at)
  );
}
