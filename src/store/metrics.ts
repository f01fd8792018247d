import { serviceHoldsBrake } from "../core/brakes/service-holds.ts";
import type { Instant } from "../core/model/basics.ts";
import type { RemediationState } from "../core/model/remediation.ts";
import type { Finding } from "../core/model/verdict.ts";
import { CLUSTER_TABLES, CONNECTION_STATE } from "./cluster-sql.ts";
import { Prisma } from "./database.ts";
import { LEASE_SECONDS } from "./leases.ts";
import type { Reader } from "./reader.ts";
import { instantOf } from "./sql.ts";

const OVERDUE_SECONDS = 60;
const LIVE_CLUSTERS = Prisma.sql`${CLUSTER_TABLES} WHERE c.removed_at IS NULL`;

/** Each gives rows of a label and a number. A figure with no label has the empty one. */
const TALLIES = {
  clusters: Prisma.sql`SELECT ${CONNECTION_STATE}, count(*) FROM ${LIVE_CLUSTERS} GROUP BY 1`,
  outages: Prisma.sql`SELECT '', coalesce(sum(s.outages), 0) FROM ${LIVE_CLUSTERS}`,
  incidents: Prisma.sql`SELECT kind, count(*) FROM incidents WHERE ended_at IS NULL GROUP BY 1`,
  holds: Prisma.sql`
    SELECT code, count(DISTINCT (cluster_id, uid)) FROM machines, unnest(hold_codes) AS code
    WHERE gone_at IS NULL AND action = 'HOLD' GROUP BY 1`,
  openRemediations: Prisma.sql`SELECT state, count(*) FROM remediations WHERE closed_at IS NULL GROUP BY 1`,
  overdueRepairs: Prisma.sql`
    SELECT '', count(*) FROM (
      SELECT cluster_id, uid FROM machines
      WHERE gone_at IS NULL AND action = 'HOLD' AND hold_codes <> '{}'
        AND hold_codes <@ ${Object.keys(serviceHoldsBrake.codes)}::text[]
      UNION
      SELECT cluster_id, machine_uid FROM remediations
      WHERE closed_at IS NULL AND record #>> '{pendingWrite,kind}' = 'perform'
        AND (SELECT max((run ->> 'startedAt')::float8) FROM jsonb_array_elements(record -> 'runs') AS run) / 1000
          < extract(epoch FROM now()) - ${OVERDUE_SECONDS}::int
    ) overdue`,
  alerts: Prisma.sql`
    SELECT name, count(*) FROM firing_alerts
    WHERE listed_at <= now() AND share_of IS NULL AND key NOT IN (SELECT key FROM silenced_alerts) GROUP BY 1`,
  trippedBudgets: Prisma.sql`SELECT '', count(*) FROM budgets WHERE tripped_at IS NOT NULL`,
  haltedRollouts: Prisma.sql`SELECT '', count(*) FROM rollouts WHERE state = 'HALTED' AND ended_at IS NULL`,
  workers: Prisma.sql`SELECT '', count(*) FROM workers WHERE seen_at > now() - ${LEASE_SECONDS}::int * interval '1 s'`,
  failingReceivers: Prisma.sql`SELECT '', count(*) FROM receivers WHERE problem IS NOT NULL AND NOT paused`,
  deliveries: Prisma.sql`SELECT state, count(*) FROM receiver_deliveries WHERE ended_at IS NULL OR state = 'FAILED' GROUP BY 1`,
};
export type TallyName = keyof typeof TALLIES;

export async function readTally(read: Reader, name: TallyName): Promise<Record<string, number>> {
  const rows = await read<{ label: string; value: number }>(
    Prisma.sql`SELECT * FROM (${TALLIES[name]}) AS t (label, value)`,
  );
  return Object.fromEntries(rows.map(({ label, value }) => [label, value]));
}

export type Milestone = { at: Instant; findings: Finding[] } & (
  | { kind: "detected" | "started" }
  | { kind: "closed"; outcome: RemediationState }
);

/** Among the events after `after` and up to `through`: Machines seen to turn unhealthy, and repairs begun and ended. */
export function readMilestones(read: Reader, after: number, through: number): Promise<Milestone[]> {
  const inRange = Prisma.sql`e.id > ${after}::bigint AND e.id <= ${through}::bigint`;
  return read(Prisma.sql`
    SELECT 'detected' AS kind, ${instantOf("e.occurred_at")} AS at, NULL AS outcome,
      jsonb_path_query_array(verdict.data::jsonb, '$.checks[*].findings[*]') AS findings
    FROM events e, LATERAL (
      SELECT data FROM history h
      WHERE (h.cluster_id, h.machine_uid, h.at, h.kind) = (e.cluster_id, e.machine_uid, e.occurred_at, 'VERDICT')
      ORDER BY h.id DESC LIMIT 1
    ) verdict
    WHERE ${inRange} AND e.type = 'VERDICT_CHANGED' AND e.details->>'to' = 'UNHEALTHY' AND e.details->>'from' <> 'UNHEALTHY'
    UNION ALL
    SELECT DISTINCT ON (r.id, e.type) CASE e.type WHEN 'REMEDIATION_STARTED' THEN 'started' ELSE 'closed' END,
      ${instantOf("e.occurred_at")}, r.state, r.record->'evidence'
    FROM events e JOIN remediations r ON r.id = e.remediation_id
    WHERE ${inRange} AND e.type IN ('REMEDIATION_STARTED', 'REMEDIATION_CLOSED')`);
}
