import type { Instant, LabelSelector } from "../core/model/basics.ts";
import type { MachineFacts } from "../core/model/facts.ts";
import type { HistoryEntry } from "../core/model/record.ts";
import { momentsOf } from "../core/statistics/moments.ts";
import type { ConditionMatch, ConditionOwner, Moment } from "../core/statistics/spells.ts";
import { type Db, Prisma } from "./database.ts";
import { entriesOf, readEntryRows } from "./history-scans.ts";
import { storableText } from "./json.ts";
import { selectorSql } from "./selector.ts";

/** Some Machines, gone ones included, over a time range. */
export interface Sample {
  clusterIds: readonly number[];
  from: Instant;
  to: Instant;
  selectors: readonly LabelSelector[];
  pool: string | null;
  zone: string | null;
}

interface Placed extends Pick<MachineFacts, "topologyPart"> {
  clusterId: number;
}

export interface PoolJoins extends Placed {
  pool: string | null;
  seconds: number[];
  neverJoined: number;
  waiting: number;
}

const CONDEMNING = `? (@.fired == true && @.alertOnly == false && @.kind like_regex "_CONDITION$").subject`;

/**
 * The history of each Machine on which any of the matches may have held, cut down to what spells depend on. `discover`
 * adds those on which a Node condition other than Ready was True.
 */
export async function readMoments(
  db: Db,
  sample: Sample,
  matches: readonly ConditionMatch[],
  discover: boolean,
): Promise<Iterable<Placed & { moments: Moment[] }>> {
  const [from, to] = [new Date(sample.from), new Date(sample.to)];
  const inRange = Prisma.sql`h.cluster_id = ANY(${sample.clusterIds}::int[]) AND h.at BETWEEN ${from} AND ${to}`;
  // Look-ups for each Machine, not joins: a join may be planned on the cluster alone, which is quadratic in its size.
  const touched = await db.$queryRaw<TouchedMachine[]>`
    WITH touched AS MATERIALIZED (
      SELECT DISTINCT h.cluster_id, h.machine_uid AS uid FROM history h
      WHERE ${inRange} AND (${mayMatch("NODE", matches, discover)} OR ${mayMatch("MACHINE", matches, false)})
    )
    SELECT t.cluster_id AS "clusterId", t.uid, machine.part AS "topologyPart", (
      SELECT json_agg(json_build_object('at', extract(epoch FROM r.started_at) * 1000,
        'givenUp', r.state IN ('FAILED', 'TIMED_OUT'),
        'types', jsonb_path_query_array(r.record, ${`$.evidence[*] ${CONDEMNING}`}::jsonpath)))
      FROM remediations r
      WHERE r.cluster_id = t.cluster_id AND r.machine_uid = t.uid AND r.state <> 'WITHDRAWN'
        AND NOT r.record @> '{"state": "RECOVERED", "memory": {"unused": true}}'
        AND r.started_at BETWEEN ${from} AND ${to}
    ) AS repairs
    FROM touched t, LATERAL (
      SELECT m.topology_part AS part FROM machines m
      WHERE m.cluster_id = t.cluster_id AND m.uid = t.uid AND ${machineFilter(sample)} LIMIT 1
    ) machine`;
  if (touched.length === 0) return [];
  // IS TRUE keeps the UIDs out of the index's conditions, which would try each in each cluster and partition.
  const entries = Prisma.sql`
    SELECT * FROM history h WHERE ${inRange} AND (h.machine_uid = ANY(${touched.map(({ uid }) => uid)}::text[])) IS TRUE
      AND (h.kind IN ('NODE', 'MACHINE') OR h.kind = 'VERDICT' AND h.data ->> 'state' = 'UNHEALTHY')`;
  const seen = new Map(touched.map(({ clusterId, uid }) => [`${clusterId}/${uid}`, [] as Moment[]]));
  for (const entry of entriesOf<HistoryEntry>(await readEntryRows(db, entries))) {
    seen.get(`${entry.clusterId}/${entry.machineUid}`)?.push(...momentsOf(entry));
  }
  return touched.map(({ uid, repairs, ...placed }) => {
    const begun = (repairs ?? []).map((repair): Moment => ({ kind: "repair", ...repair }));
    const moments = [...(seen.get(`${placed.clusterId}/${uid}`) ?? []), ...begun];
    return { ...placed, moments: moments.sort((a, b) => a.at - b.at) };
  });
}

type TouchedMachine = Placed & { uid: string; repairs: { at: Instant; givenUp: boolean; types: string[] }[] | null };

/** Whether the entry `h` may show one of the matches. Any may whose conditions were not stored apart. */
function mayMatch(on: ConditionOwner, matches: readonly ConditionMatch[], discover: boolean): Prisma.Sql {
  const tests = matches
    .filter((match) => match.on === on)
    .map(({ type, status, statusNot }) => {
      const [operator, wanted] = status === null ? ["<>", statusNot ?? ""] : ["=", status];
      return Prisma.sql`h.conditions ->> ${storableText(type)}::text ${Prisma.raw(operator)} ${storableText(wanted)}::text`;
    });
  if (discover) tests.push(Prisma.sql`jsonb_path_exists(h.conditions - 'Ready', '$.* ? (@ == "True")')`);
  if (tests.length === 0) return Prisma.sql`FALSE`;
  return Prisma.sql`(h.kind = ${on} AND (h.conditions IS NULL OR ${Prisma.join(tests, " OR ")}))`;
}

/** The clock starts as the start-up timeout's does: at the last of the Machine's creation and the gates before it. */
export function readJoins(db: Db, sample: Sample): Promise<PoolJoins[]> {
  return db.$queryRaw`
    WITH gates AS MATERIALIZED (
      SELECT cluster_id, (record -> 'facts' ->> 'infrastructureReadyAt')::float8 AS infrastructure,
        (record -> 'facts' ->> 'controlPlaneInitializedAt')::float8 AS control_plane
      FROM cluster_statuses WHERE cluster_id = ANY(${sample.clusterIds}::int[])
    ), born AS (
      SELECT cluster_id, pool, gone_at IS NOT NULL AS gone, node_name IS NULL AS nodeless, topology_part AS "topologyPart",
        created_ms AS created, infrastructure_ready_ms AS provisioned, joined_ms AS joined
      FROM machines m
      WHERE cluster_id = ANY(${sample.clusterIds}::int[]) AND ${machineFilter(sample)}
        AND created_ms BETWEEN ${sample.from}::float8 AND ${sample.to}::float8 AND NOT stand_in
    )
    SELECT cluster_id AS "clusterId", pool, "topologyPart",
      coalesce(json_agg((joined - greatest(created,
        CASE WHEN provisioned <= joined THEN provisioned END,
        CASE WHEN infrastructure <= joined THEN infrastructure END,
        CASE WHEN control_plane <= joined THEN control_plane END
      )) / 1000) FILTER (WHERE joined >= created), '[]') AS seconds,
      count(*) FILTER (WHERE joined IS NULL AND nodeless AND gone)::int AS "neverJoined",
      count(*) FILTER (WHERE joined IS NULL AND nodeless AND NOT gone)::int AS waiting
    FROM born LEFT JOIN gates USING (cluster_id)
    GROUP BY cluster_id, pool, "topologyPart"`;
}

function machineFilter({ selectors, pool, zone }: Sample): Prisma.Sql {
  const terms = [Prisma.sql`TRUE`, ...selectors.map((selector) => selectorSql(Prisma.sql`m.labels`, selector))];
  if (pool !== null) terms.push(Prisma.sql`m.pool = ${pool}`);
  if (zone !== null) terms.push(Prisma.sql`m.zone = ${zone}`);
  return Prisma.join(terms, " AND ");
}
