import type { Instant } from "../core/model/basics.ts";
import { CLOSED_REMEDIATION_STATES, type Remediation, type RemediationState } from "../core/model/remediation.ts";
import { type WithinClusters, withinClustersSql } from "./cluster-sql.ts";
import { Prisma } from "./database.ts";
import { countRows, type Reader } from "./reader.ts";
import type { Scope } from "./scope.ts";
import { allOf, type Filter, given, newestFirst, type Slice, timestamp } from "./sql.ts";

export interface RemediationView extends Remediation {
  clusterId: number;
  awaitingApproval: boolean;
}

export type RemediationFilter = WithinClusters &
  Filter<{
    ids: string[];
    machineUid: string;
    machineName: string;
    states: RemediationState[];
    open: boolean;
    awaitingApproval: boolean;
    policy: string;
    sinceAt: Instant;
    untilAt: Instant;
    /** Still open, or closed at or after this time. */
    openSinceAt: Instant;
  }>;

/**
 * Over `remediations x`. It does not ask the Machine's decision, which says only that the view is stale while its
 * cluster is unreachable. Any other proposal waits on a brake alone.
 */
export const AWAITS_APPROVAL = Prisma.sql`(x.closed_at IS NULL AND x.state = 'PROPOSED'
  AND x.record ->> 'approvedBy' IS NULL AND x.record ->> 'requestedBy' IS NULL
  AND EXISTS (SELECT FROM clusters own WHERE own.id = x.cluster_id AND own.mode = 'APPROVE'))`;

/** A list of closed repairs is in the order of their ends, and any other in that of their proposals. */
export function isOfClosed({ open, states }: RemediationFilter): boolean {
  const closed: readonly string[] = CLOSED_REMEDIATION_STATES;
  return open === false || (states?.every((state) => closed.includes(state)) ?? false);
}

function matching(scope: Scope, filter: RemediationFilter): Prisma.Sql {
  return Prisma.sql`remediations x WHERE ${allOf(
    withinClustersSql(scope, filter, Prisma.sql`x.cluster_id`),
    given(filter.ids, (ids) => Prisma.sql`x.id = ANY(${ids}::uuid[])`),
    given(filter.machineUid, (uid) => Prisma.sql`x.machine_uid = ${uid}`),
    given(filter.machineName, (name) => Prisma.sql`x.machine_name = ${name}`),
    given(filter.states, (states) => Prisma.sql`x.state = ANY(${states}::text[])`),
    given(filter.open, (open) => (open ? Prisma.sql`x.closed_at IS NULL` : Prisma.sql`x.closed_at IS NOT NULL`)),
    given(filter.awaitingApproval, (awaits) => (awaits ? AWAITS_APPROVAL : Prisma.sql`NOT ${AWAITS_APPROVAL}`)),
    given(filter.policy, (name) => Prisma.sql`x.policy_name = ${name}`),
    given(filter.sinceAt, (at) => Prisma.sql`x.proposed_at >= ${timestamp(at)}`),
    given(filter.untilAt, (at) => Prisma.sql`x.proposed_at < ${timestamp(at)}`),
    given(filter.openSinceAt, (at) => Prisma.sql`x.closed_at IS NULL OR x.closed_at >= ${timestamp(at)}`),
  )}`;
}

/** Newest first. */
export async function readRemediations(
  read: Reader,
  scope: Scope,
  filter: RemediationFilter,
  slice?: Slice,
): Promise<RemediationView[]> {
  const rows = await read<{ record: Remediation; clusterId: number; awaitingApproval: boolean }>(Prisma.sql`
    SELECT x.record, x.cluster_id AS "clusterId", ${AWAITS_APPROVAL} AS "awaitingApproval"
    FROM ${matching(scope, filter)} ${newestFirst(isOfClosed(filter) ? "x.closed_at" : "x.proposed_at", "x.id", slice)}`);
  return rows.map(({ record, ...rest }) => ({ ...record, ...rest }));
}

export function countRemediations(read: Reader, scope: Scope, filter: RemediationFilter): Promise<number> {
  return countRows(read, matching(scope, filter));
}
