import type { Instant, LabelSelector } from "../core/model/basics.ts";
import type { MachineFacts } from "../core/model/facts.ts";
import type { ConditionMatch, Holder, Moment } from "../core/statistics/spells.ts";
import { type Db, Prisma } from "./database.ts";
import { jsonText } from "./json.ts";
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

const CONDITIONS: Record<Holder, string> = { NODE: "$.node.facts.conditions[*]", MACHINE: "$.facts.conditions[*]" };
const PROBLEM_REPORTED = '@.type != "Ready" && @.status == "True"';
const CONDEMNING = `? (@.fired == true && @.alertOnly == false && @.kind like_regex "_CONDITION$").subject`;

/**
 * The history of each Machine on which any of the matches ever held, cut down to what spells depend on. `discover`
 * adds those on which a Node condition other than Ready was True.
 */
export async function readMoments(
  db: Db,
  sample: Sample,
  matches: readonly ConditionMatch[],
  discover: boolean,
): Promise<(Placed & { moments: Moment[] })[]> {
  const [from, to] = [new Date(sample.from), new Date(sample.to)];
  const readsMachines = matches.some(({ on }) => on === "MACHINE");
  // Look-ups for each Machine, not joins: a join may be planned on the cluster alone, which is quadratic in its size.
  const rows = await db.$queryRaw<(Placed & { entries: (Moment | null)[][] | null; repairs: Moment[] | null })[]>`
    WITH touched AS MATERIALIZED (
      SELECT DISTINCT h.cluster_id, h.machine_uid AS uid FROM history h
      WHERE h.cluster_id = ANY(${sample.clusterIds}::int[]) AND h.at BETWEEN ${from} AND ${to}
        AND (${shows("NODE", matches, discover)} OR ${shows("MACHINE", matches, false)})
    )
    SELECT t.cluster_id AS "clusterId", machine.part AS "topologyPart", (
      SELECT json_agg(${momentsSql(readsMachines)} ORDER BY h.at, h.id) FROM history h
      WHERE h.cluster_id = t.cluster_id AND h.machine_uid = t.uid AND h.at BETWEEN ${from} AND ${to}
        AND h.kind IN ('NODE', 'MACHINE', 'VERDICT')
    ) AS entries, (
      SELECT json_agg(json_build_object('kind', 'repair', 'at', extract(epoch FROM r.started_at) * 1000,
        'types', jsonb_path_query_array(r.record, ${`$.evidence[*] ${CONDEMNING}`}::jsonpath)))
      FROM remediations r
      WHERE r.cluster_id = t.cluster_id AND r.machine_uid = t.uid AND r.state <> 'WITHDRAWN'
        AND r.started_at BETWEEN ${from} AND ${to}
    ) AS repairs
    FROM touched t, LATERAL (
      SELECT m.observation -> 'machine' -> 'topologyPart' AS part FROM machines m
      WHERE m.cluster_id = t.cluster_id AND m.uid = t.uid AND ${machineFilter(sample)} LIMIT 1
    ) machine`;
  return rows.map(({ entries, repairs, ...placed }) => ({
    ...placed,
    moments: [...(entries ?? []).flat().filter((moment) => moment !== null), ...(repairs ?? [])].toSorted(
      (a, b) => a.at - b.at,
    ),
  }));
}

function shows(on: Holder, matches: readonly ConditionMatch[], discover: boolean): Prisma.Sql {
  const own = matches.filter((match) => match.on === on);
  const tests = own.map(
    ({ status }, index) =>
      `@.type == $types[${index}] && @.status ${status === null ? "!=" : "=="} $statuses[${index}]`,
  );
  if (discover) tests.push(PROBLEM_REPORTED);
  if (tests.length === 0) return Prisma.sql`FALSE`;
  const values = { types: own.map(({ type }) => type), statuses: own.map((match) => match.status ?? match.statusNot) };
  const path = `${CONDITIONS[on]} ? (${tests.join(" || ")})`;
  return Prisma.sql`(h.kind = ${on} AND jsonb_path_exists(h.data, ${path}::jsonpath, ${jsonText(values)}::jsonb))`;
}

/** A history entry as a list of `Moment`s and nulls. */
function momentsSql(readsMachines: boolean): Prisma.Sql {
  const moment = (kind: Moment["kind"], fields = Prisma.empty): Prisma.Sql =>
    Prisma.sql`json_build_object('kind', ${kind}::text, 'at', extract(epoch FROM h.at) * 1000 ${fields})`;
  const conditions = (on: Holder): Prisma.Sql =>
    moment(
      "conditions",
      Prisma.sql`, 'on', ${on}::text, 'readings', (
        SELECT coalesce(json_agg(json_build_array(c -> 'type', c -> 'status', c -> 'lastTransitionAt')), '[]')
        FROM jsonb_path_query(h.data, ${CONDITIONS[on]}::jsonpath) AS c)`,
    );
  const condemning = Prisma.sql`jsonb_path_query_array(h.data, ${`$.checks[*].findings[*] ${CONDEMNING}`}::jsonpath)`;
  return Prisma.sql`CASE h.kind
    WHEN 'NODE' THEN json_build_array(CASE h.data -> 'node' ->> 'kind'
      WHEN 'present' THEN ${conditions("NODE")} WHEN 'deleted' THEN ${moment("nodeGone")} END)
    WHEN 'VERDICT' THEN json_build_array(CASE WHEN h.data ->> 'state' = 'UNHEALTHY'
      THEN ${moment("condemned", Prisma.sql`, 'types', ${condemning}`)} END)
    ELSE json_build_array(
      CASE WHEN h.data @@ '$.facts == null || $.facts.deletingSince != null' THEN ${moment("removed")}
        WHEN h.data @@ '$.facts.handOver.ours == false' THEN ${moment("handedOver")} END,
      ${readsMachines ? conditions("MACHINE") : Prisma.sql`NULL`})
    END`;
}

/** A Node that registers again gets a new creation time, so for one later than this we look for an earlier Node. */
const PROMPT_JOIN_MS = 300_000;

/** The clock starts as the start-up timeout's does: at the last of the Machine's creation and the gates before it. */
export function readJoins(db: Db, sample: Sample): Promise<PoolJoins[]> {
  return db.$queryRaw`
    WITH gates AS MATERIALIZED (
      SELECT cluster_id, (record -> 'facts' ->> 'infrastructureReadyAt')::float8 AS infrastructure,
        (record -> 'facts' ->> 'controlPlaneInitializedAt')::float8 AS control_plane
      FROM cluster_statuses WHERE cluster_id = ANY(${sample.clusterIds}::int[])
    ), born AS MATERIALIZED (
      SELECT m.cluster_id, m.pool, m.gone_at IS NOT NULL AS gone, m.node_name IS NULL AS nodeless,
        f."topologyPart", f."createdAt" AS created, f."infrastructureReadyAt" AS provisioned,
        CASE WHEN node.created < f."createdAt" + ${PROMPT_JOIN_MS}::int THEN node.created ELSE coalesce((
          SELECT (h.data -> 'node' -> 'facts' ->> 'createdAt')::float8 FROM history h
          WHERE h.cluster_id = m.cluster_id AND h.machine_uid = m.uid AND h.at >= to_timestamp(f."createdAt" / 1000)
            AND h.kind = 'NODE' AND h.data -> 'node' ->> 'kind' = 'present'
          ORDER BY h.at, h.id LIMIT 1
        ), node.created) END AS joined
      FROM machines m,
        jsonb_to_record(m.observation -> 'machine')
          AS f ("createdAt" float8, "infrastructureReadyAt" float8, "standIn" boolean, "topologyPart" jsonb),
        -- The offset keeps this from being inlined, which would decompress the observation at each use.
        LATERAL (SELECT (m.observation -> 'node' -> 'facts' ->> 'createdAt')::float8 AS created OFFSET 0) node
      WHERE m.cluster_id = ANY(${sample.clusterIds}::int[]) AND ${machineFilter(sample)} AND NOT f."standIn"
        AND f."createdAt" BETWEEN ${sample.from}::float8 AND ${sample.to}::float8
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
