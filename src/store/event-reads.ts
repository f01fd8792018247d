import type { AlertFacts } from "../core/alerts/facts.ts";
import type { Instant, LabelSelector, Labels } from "../core/model/basics.ts";
import type { AlertChange, EventType, FleetEvent, Severity } from "../core/model/event.ts";
import { clusterNameSql } from "./cluster-sql.ts";
import { type Db, Prisma } from "./database.ts";
import { reachConfinedSql } from "./event-reach.ts";
import { countRows, createReader, type Reader } from "./reader.ts";
import { clusterInScopeSql, FLEET, type Scope } from "./scope.ts";
import { selectorSql } from "./selector.ts";
import { allOf, type Filter, given, instantOf, timestamp } from "./sql.ts";

export interface LoggedEvent extends Omit<FleetEvent, "alert"> {
  id: number;
  alert: Pick<AlertChange, "key" | "status"> | null;
  isAlert: boolean;
  /** A hold explains its alert, so it goes to no receiver. */
  silenced?: boolean;
  facts: AlertFacts | null;
  /** As it is when the event is read, not as it was when the event occurred. */
  cluster: { name: string; namespace: string; labels: Labels } | null;
}

export type EventFilter = Filter<{
  types: readonly EventType[];
  severities: readonly Severity[];
  alertsOnly: boolean;
  clusterIds: number[];
  /** A cluster's name, which may be qualified. */
  cluster: string;
  clusterSelector: LabelSelector;
  machine: { clusterId: number; uid: string };
  machineName: string;
  remediationId: string;
  sinceAt: Instant;
}>;

export interface EventRange {
  after: number;
  through?: number;
  limit: number;
  newestFirst?: boolean;
  filter?: EventFilter;
  /** Absent: the log as it is, for those who hand it out. */
  scope?: Scope;
}

export interface LogBounds {
  head: number;
  expiredThrough: number;
}

export async function readLogBounds(db: Db): Promise<LogBounds> {
  const { head, expiredThrough } = await db.eventLog.findFirstOrThrow();
  return { head: Number(head), expiredThrough: Number(expiredThrough) };
}

/** Whether a reader gets the fleet's alert for each incident, and so none of the clusters' shares of it. */
export function followsWholeFleet(scope: Scope, { clusterIds, cluster, clusterSelector }: EventFilter): boolean {
  return scope.kind === "fleet" && (clusterIds ?? cluster ?? clusterSelector ?? null) === null;
}

/** `matchesEvent` must agree with this, since a subscription passes from one to the other. */
function matching(scope: Scope, filter: EventFilter, everyEvent = false): Prisma.Sql {
  const labels = Prisma.sql`c.labels`;
  return Prisma.sql`events e LEFT JOIN clusters c ON c.id = e.cluster_id WHERE ${allOf(
    // On the event alone: as a condition of the join, it has Postgres read and sort the whole log for one page.
    scope.kind === "fleet"
      ? null
      : Prisma.sql`CASE WHEN e.cluster_id IS NULL THEN ${reachConfinedSql(scope, Prisma.sql`e.reach`)}
          ELSE ${clusterInScopeSql(scope, Prisma.sql`e.cluster_id`)} END`,
    !everyEvent && followsWholeFleet(scope, filter)
      ? Prisma.sql`e.cluster_id IS NULL OR e.details -> 'incidentId' IS NULL`
      : null,
    filter.alertsOnly ? Prisma.sql`e.is_alert` : null,
    given(filter.types, (types) => Prisma.sql`e.type = ANY(${[...types]}::text[])`),
    given(filter.severities, (severities) => Prisma.sql`e.severity = ANY(${[...severities]}::text[])`),
    given(filter.clusterIds, (ids) => Prisma.sql`e.cluster_id = ANY(${ids}::int[])`),
    given(filter.cluster, clusterNameSql),
    given(filter.clusterSelector, (selector) => Prisma.sql`c.id IS NOT NULL AND (${selectorSql(labels, selector)})`),
    given(filter.machine, ({ clusterId, uid }) => Prisma.sql`e.cluster_id = ${clusterId} AND e.machine_uid = ${uid}`),
    given(filter.machineName, (name) => Prisma.sql`e.machine_name = ${name}`),
    given(filter.remediationId, (id) => Prisma.sql`e.remediation_id = ${id}::uuid`),
    given(filter.sinceAt, (at) => Prisma.sql`e.occurred_at >= ${timestamp(at)}`),
  )}`;
}

export function readEvents(db: Db, range: EventRange): Promise<LoggedEvent[]> {
  return readEventRange(createReader(db), range);
}

export function readEventRange(read: Reader, range: EventRange): Promise<LoggedEvent[]> {
  return read(Prisma.sql`
    SELECT e.id, e.type, e.is_alert AS "isAlert", e.severity, ${instantOf("e.occurred_at")} AS "occurredAt", e.message,
      e.cluster_id AS "clusterId", e.remediation_id AS "remediationId", e.details, e.alert_facts AS facts,
      e.reach, e.silenced,
      CASE WHEN e.machine_uid IS NOT NULL THEN json_build_object('uid', e.machine_uid, 'name', e.machine_name) END AS machine,
      CASE WHEN e.alert_key IS NOT NULL THEN json_build_object('key', e.alert_key, 'status', e.alert_status) END AS alert,
      CASE WHEN c.id IS NOT NULL
        THEN json_build_object('name', c.name, 'namespace', c.namespace, 'labels', c.labels) END AS cluster
    FROM ${matching(range.scope ?? FLEET, range.filter ?? {}, range.scope === undefined)} AND e.id > ${range.after}::bigint
      AND ${allOf(given(range.through, (id) => Prisma.sql`e.id <= ${id}::bigint`))}
    ORDER BY e.id ${Prisma.raw(range.newestFirst ? "DESC" : "ASC")} LIMIT ${range.limit}`);
}

export function countEvents(read: Reader, scope: Scope, filter: EventFilter): Promise<number> {
  return countRows(read, matching(scope, filter));
}
