import type { AlertFacts } from "../../core/alerts/facts.ts";
import type { AlertName } from "../../core/alerts/table.ts";
import type { Instant } from "../../core/model/basics.ts";
import type { FleetEvent, Severity } from "../../core/model/event.ts";
import { type WithinClusters, withinClustersSql } from "../cluster-sql.ts";
import { type Db, Prisma } from "../database.ts";
import { reachConfinedSql } from "../event-reach.ts";
import { followsWholeFleet } from "../event-reads.ts";
import { toNullableJson } from "../json.ts";
import { countRows, type Reader } from "../reader.ts";
import { FLEET, type Scope } from "../scope.ts";
import { allOf, type Filter, given, instantOf, timestamp } from "../sql.ts";
import { BY_URGENCY } from "./firing.ts";

export interface Acknowledgement {
  actor: string;
  at: Instant;
  reason: string | null;
}

export interface Snooze extends Acknowledgement {
  untilAt: Instant;
}

export interface AttentionView extends Pick<FleetEvent, "message" | "clusterId" | "remediationId" | "details"> {
  id: number;
  key: string;
  name: AlertName;
  urgency: number;
  machineUid: string | null;
  shareOf: string | null;
  facts: AlertFacts;
  sinceAt: Instant;
  acknowledgement: Acknowledgement | null;
  /** Null once it has run out. */
  snooze: Snooze | null;
}

export type AttentionFilter = WithinClusters &
  Filter<{ severities: readonly Severity[]; acknowledged: boolean; includeSnoozed: boolean }>;

export type AttentionSortKey = [urgency: number, id: number];

const isSnoozed = (now: Instant): Prisma.Sql =>
  Prisma.sql`coalesce((a.snooze ->> 'untilAt')::float8 > ${now}::float8, false)`;

const isListed = (now: Instant): Prisma.Sql =>
  Prisma.sql`a.listed_at <= ${timestamp(now)} AND a.key NOT IN (SELECT key FROM silenced_alerts)`;

/** A team also has the alerts of its own budgets and rollouts, which are about no one cluster. */
function visibleTo(scope: Scope): Prisma.Sql {
  if (scope.kind === "fleet") return Prisma.sql`TRUE`;
  const own = reachConfinedSql(scope, Prisma.sql`raised.reach`);
  return Prisma.sql`(${withinClustersSql(scope, {}, Prisma.sql`a.cluster_id`)}
    OR a.cluster_id IS NULL AND EXISTS (SELECT FROM events raised WHERE raised.id = a.id AND ${own}))`;
}

function columns(now: Instant): Prisma.Sql {
  return Prisma.sql`a.id, a.key, a.name, a.urgency, a.message, a.cluster_id AS "clusterId", a.details, a.facts,
    a.machine_uid AS "machineUid", a.remediation_id AS "remediationId", a.share_of AS "shareOf",
    ${instantOf("a.since_at")} AS "sinceAt", a.acknowledgement, CASE WHEN ${isSnoozed(now)} THEN a.snooze END AS snooze`;
}

/** An incident is one item: the fleet's alert, or for those who follow only some clusters the first of their shares. */
function matching(scope: Scope, filter: AttentionFilter, now: Instant): Prisma.Sql {
  const { cluster, clusterSelector, clusterId } = filter;
  const wholeFleet = followsWholeFleet(scope, { cluster, clusterSelector, clusterIds: clusterId ? [clusterId] : null });
  return Prisma.sql`firing_alerts a WHERE ${allOf(
    isListed(now),
    visibleTo(scope),
    withinClustersSql(FLEET, filter, Prisma.sql`a.cluster_id`),
    wholeFleet
      ? Prisma.sql`a.share_of IS NULL`
      : Prisma.sql`a.share_of IS NULL OR a.id IN (
          SELECT min(share.id) FROM firing_alerts share
          WHERE share.share_of IS NOT NULL AND ${withinClustersSql(scope, filter, Prisma.sql`share.cluster_id`)}
          GROUP BY share.share_of)`,
    given(
      filter.severities,
      (all) => Prisma.sql`a.urgency = ANY(${all.map((each) => BY_URGENCY.indexOf(each))}::int[])`,
    ),
    given(filter.acknowledged, (wanted) => Prisma.sql`(a.acknowledgement IS NOT NULL) = ${wanted}::boolean`),
    filter.includeSnoozed ? null : Prisma.sql`NOT ${isSnoozed(now)}`,
  )}`;
}

/** The most urgent first, and of those the oldest. */
export function readAttention(
  read: Reader,
  scope: Scope,
  filter: AttentionFilter,
  { now, after, limit }: { now: Instant; after: AttentionSortKey | null; limit: number },
): Promise<AttentionView[]> {
  const later = given(after, ([urgency, id]) => Prisma.sql`(a.urgency, a.id) > (${urgency}::smallint, ${id}::bigint)`);
  return read(Prisma.sql`
    SELECT ${columns(now)} FROM ${matching(scope, filter, now)} AND ${allOf(later)}
    ORDER BY a.urgency, a.id LIMIT ${limit}`);
}

export function countAttention(read: Reader, scope: Scope, filter: AttentionFilter, now: Instant): Promise<number> {
  return countRows(read, matching(scope, filter, now));
}

export async function readAttentionItem(
  read: Reader,
  scope: Scope,
  id: number,
  now: Instant,
): Promise<AttentionView | null> {
  const [item] = await read<AttentionView>(Prisma.sql`
    SELECT ${columns(now)} FROM firing_alerts a
    WHERE a.id = ${id}::bigint AND ${isListed(now)} AND ${visibleTo(scope)}`);
  return item ?? null;
}

export type Handling = Partial<Pick<AttentionView, "acknowledgement" | "snooze">>;

/**
 * For an incident's share, this covers every share within `scope`, so that the item stays handled when its first
 * cluster recovers. False if the alert has ended or grown more urgent since it was read.
 */
export async function recordHandling(tx: Db, scope: Scope, item: AttentionView, handling: Handling): Promise<boolean> {
  const covered = await tx.$queryRaw<{ id: bigint }[]>`
    SELECT id FROM firing_alerts a WHERE (id = ${item.id}::bigint OR share_of = ${item.shareOf}::text)
      AND ${visibleTo(scope)}`;
  const data = Object.fromEntries(Object.entries(handling).map(([field, value]) => [field, toNullableJson(value)]));
  const where = { id: { in: covered.map(({ id }) => id) }, urgency: item.urgency };
  return (await tx.firingAlert.updateMany({ where, data })).count > 0;
}
