import type { Instant } from "../core/model/basics.ts";
import type { MachineFacts, NodeView } from "../core/model/facts.ts";
import { type Db, Prisma } from "./database.ts";
import { fromJson, jsonText, timestampText } from "./json.ts";
import { type PackedMachine, type PackedNode, unpackMachine, unpackNode } from "./packed-facts.ts";
import { instantOf } from "./sql.ts";

export interface SoakWindow {
  clusterId: number;
  sinceAt: Instant;
}

/** A Machine as it was when it was recorded as unhealthy or on a timer. */
export interface SoakReading {
  clusterId: number;
  at: Instant;
  machine: MachineFacts;
  node: NodeView | null;
}

type PackedMoment = Pick<SoakReading, "clusterId" | "at"> & {
  machine: PackedMachine | [null, null] | null;
  node: PackedNode | null;
};

function watchesSql(watches: readonly SoakWindow[]): Prisma.Sql {
  const rows = watches.map(({ clusterId, sinceAt }) => ({ id: clusterId, since: timestampText(sinceAt) }));
  return Prisma.sql`jsonb_to_recordset(${jsonText(rows)}::jsonb) AS watch (id int, since timestamptz)`;
}

/** For each Machine, the latest of each state and reason: the deletion of its Node must not hide what led to that. */
export async function loadTroubledMoments(db: Db, watches: readonly SoakWindow[]): Promise<SoakReading[]> {
  const latest = (kind: string): Prisma.Sql => Prisma.sql`(
    SELECT json_build_array(data, common) FROM history
    WHERE cluster_id = watch.id AND machine_uid = v.machine_uid AND kind = ${kind} AND at <= v.at
    ORDER BY at DESC, id DESC LIMIT 1)`;
  const rows = await db.$queryRaw<{ moment: string }[]>`
    SELECT json_build_object('clusterId', watch.id, 'at', ${instantOf("v.at")},
      'machine', ${latest("MACHINE")}, 'node', ${latest("NODE")})::text AS moment
    FROM ${watchesSql(watches)}, LATERAL (
      SELECT machine_uid, max(at) AS at FROM history
      WHERE cluster_id = watch.id AND at >= watch.since AND kind = 'VERDICT'
        AND data ->> 'state' IN ('UNHEALTHY', 'SUSPECT')
      GROUP BY machine_uid, data ->> 'state', data ->> 'reason'
    ) v`;
  return rows.flatMap(({ moment }) => {
    const { clusterId, at, machine, node } = fromJson<PackedMoment>(JSON.parse(moment));
    return machine?.[0] ? { clusterId, at, machine: unpackMachine(...machine), node: node && unpackNode(...node) } : [];
  });
}

export async function countRepairs(
  db: Db,
  policies: readonly { name: string; version: number }[],
  watches: readonly SoakWindow[],
): Promise<Map<number, number>> {
  const rows = await db.$queryRaw<{ id: number; count: number }[]>`
    SELECT watch.id, count(*)::int AS count
    FROM ${watchesSql(watches)} JOIN remediations r ON r.cluster_id = watch.id AND r.started_at >= watch.since
    WHERE (r.policy_name, r.policy_version) IN (
        SELECT * FROM jsonb_to_recordset(${jsonText(policies)}::jsonb) AS given (name text, version int))
      AND r.record ->> 'requestedBy' IS NULL
    GROUP BY watch.id`;
  return new Map(rows.map(({ id, count }) => [id, count]));
}
