// The pieces of SQL that the queries of a report share. Each reads the table of faults as `f`.
import { HOLD_CODES, holdTraits } from "../../core/brakes/index.ts";
import { type Instant, MANAGEMENT_LABEL } from "../../core/model/basics.ts";
import type { TimeRange } from "../../core/report/series.ts";
import { type WithinClusters, withinClustersSql } from "../cluster-sql.ts";
import { Prisma } from "../database.ts";
import { type Scope, scopeSql } from "../scope.ts";

/** Some clusters, removed ones included, over a time range. */
export interface ReportSample extends TimeRange {
  scope: Scope;
  filter: WithinClusters;
  now: Instant;
}

export function inClusters({ scope, filter }: ReportSample, clusterId = "f.cluster_id"): Prisma.Sql {
  return withinClustersSql(scope, filter, Prisma.raw(clusterId));
}

export function ms(at: Instant): Prisma.Sql {
  return Prisma.sql`${at}::float8`;
}

/** A fault belongs to the range in which it began. */
export function began({ sinceAt, untilAt }: ReportSample): Prisma.Sql {
  return Prisma.sql`f.started_ms >= ${ms(sinceAt)} AND f.started_ms < ${ms(untilAt)}`;
}

/** Lost time belongs to the range in which it passed, so earlier faults count too. */
export function overlaps(sample: ReportSample): Prisma.Sql {
  return Prisma.sql`${inClusters(sample)} AND f.started_ms < ${ms(sample.untilAt)}
    AND (f.ended_ms IS NULL OR f.ended_ms >= ${ms(sample.sinceAt)})`;
}

/** The part of a fault's lost time that lies within the range. */
export function lostTime({ sinceAt, untilAt, now }: ReportSample): Record<"from" | "until", Prisma.Sql> {
  return {
    from: Prisma.sql`greatest(coalesce(f.lost_from_ms, 'infinity'), ${ms(sinceAt)})`,
    until: Prisma.sql`least(f.ended_ms, ${ms(Math.min(untilAt, now))})`,
  };
}

export function lostSeconds(sample: ReportSample): Prisma.Sql {
  const { from, until } = lostTime(sample);
  return Prisma.sql`sum(greatest(${until} - ${from}, 0)) / 1000`;
}

export const HAS_RECOVERED = Prisma.sql`f.outcome IN ('RECOVERED', 'REPLACED', 'REPLACED_BY_OTHERS')`;

/** A repair that only waits its turn would have been made all the same. */
const HOLDING = HOLD_CODES.filter((code) => !holdTraits(code).queues);
export const WOULD_HAVE_HELD = Prisma.sql`f.outcome = 'REPLACED_BY_OTHERS' AND f.holds && ${HOLDING}::text[]`;

/** A table of each cluster's `id` and `key`: the shortest of the forms of its name that fits no other in the scope. */
export function clusterKeys({ scope }: ReportSample): Prisma.Sql {
  return Prisma.sql`(
    SELECT id, CASE WHEN min(whole) OVER by_name = max(whole) OVER by_name THEN name
      WHEN namespace <> '' AND min(whole) OVER by_namespace = max(whole) OVER by_namespace THEN namespace || '/' || name
      ELSE whole END AS key
    FROM (
      SELECT id, name COLLATE "C", namespace COLLATE "C",
        concat(labels ->> ${MANAGEMENT_LABEL}::text, '/', namespace, '/', name) COLLATE "C" AS whole
      FROM clusters WHERE ${scopeSql(scope, Prisma.sql`labels`)}
    ) named
    WINDOW by_name AS (PARTITION BY name), by_namespace AS (PARTITION BY name, namespace)
  )`;
}
