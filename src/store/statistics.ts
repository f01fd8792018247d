import type { Instant, LabelSelector } from "../core/model/basics.ts";
import type { MachineFacts } from "../core/model/facts.ts";
import type { HistoryEntry } from "../core/model/record.ts";
import { momentsOf } from "../core/statistics/moments.ts";
import type { ConditionMatch, ConditionOwner, Moment } from "../core/statistics/spells.ts";
import { type Db, Prisma } from "./database.ts";
import { entriesOf, parseEntryRows, readEntryText } from "./history-scans.ts";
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

/** A Machine on which some match may have held, as `matching` of its entries say. */
export interface TouchedMachine extends Placed {
  uid: string;
  matching: number;
  repairs: { at: Instant; givenUp: boolean; types: string[] }[] | null;
}

/** Some Machines with their history, as text that is cheap to send to a thread. */
export interface Pasts {
  machines: TouchedMachine[];
  entries: string;
}

function inRange({ clusterIds, from, to }: Pick<Sample, "clusterIds" | "from" | "to">): Prisma.Sql {
  return Prisma.sql`h.cluster_id = ANY(${clusterIds}::int[]) AND h.at BETWEEN ${new Date(from)} AND ${new Date(to)}`;
}

/** In order of cluster. `discover` adds those on which a Node condition other than Ready was True. */
export function findTouched(
  db: Db,
  sample: Sample,
  matches: readonly ConditionMatch[],
  discover: boolean,
): Promise<TouchedMachine[]> {
  const [from, to] = [new Date(sample.from), new Date(sample.to)];
  // Look-ups for each Machine, not joins: a join may be planned on the cluster alone, which is quadratic in its size.
  return db.$queryRaw`
    WITH touched AS MATERIALIZED (
      SELECT h.cluster_id, h.machine_uid AS uid, count(*)::int AS matching FROM history h
      WHERE ${inRange(sample)} AND (${mayMatch("NODE", matches, discover)} OR ${mayMatch("MACHINE", matches, false)})
      GROUP BY h.cluster_id, h.machine_uid
    )
    SELECT t.cluster_id AS "clusterId", t.uid, t.matching, machine.part AS "topologyPart", (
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
    ) machine
    ORDER BY t.cluster_id`;
}

export async function readPasts(db: Db, machines: TouchedMachine[], { from, to }: Sample): Promise<Pasts> {
  const clusterIds = [...new Set(machines.map(({ clusterId }) => clusterId))];
  // IS TRUE keeps the UIDs out of the index's conditions, which would try each in each cluster and partition. A search
  // for the word costs less than parsing each verdict, and what it takes too much yields no moment.
  const entries = Prisma.sql`
    SELECT * FROM history h WHERE ${inRange({ clusterIds, from, to })}
      AND (h.machine_uid = ANY(${machines.map(({ uid }) => uid)}::text[])) IS TRUE
      AND (h.kind IN ('NODE', 'MACHINE') OR h.kind = 'VERDICT' AND strpos(h.data::text, '"UNHEALTHY"') > 0)`;
  return { machines, entries: await readEntryText(db, entries) };
}

/** The history of each Machine, cut down to what spells depend on. */
export function momentsIn({ machines, entries }: Pasts): Moment[][] {
  const seen = new Map(machines.map(({ clusterId, uid }) => [`${clusterId}/${uid}`, [] as Moment[]]));
  for (const entry of entriesOf<HistoryEntry>(parseEntryRows(entries))) {
    seen.get(`${entry.clusterId}/${entry.machineUid}`)?.push(...momentsOf(entry));
  }
  return machines.map(({ clusterId, uid, repairs }) => {
    const begun = (repairs ?? []).map((repair): Moment => ({ kind: "repair", ...repair }));
    return [...(seen.get(`${clusterId}/${uid}`) ?? []), ...begun].sort((a, b) => a.at - b.at);
  });
}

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
