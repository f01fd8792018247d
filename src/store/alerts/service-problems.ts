import { type Db, type SqlDb, Prisma } from "../database.ts";
import { LEASE_SECONDS } from "../leases.ts";

export const PROBLEM_KEY_PREFIX = "problem/";

export interface ServiceProblem {
  name: "RegistrationBroken" | "ClusterUnjudged" | "ClusterUncovered" | "NoWorkers" | "ReceiverFailing";
  /** Tells it from others of its name. */
  id: string;
  /** The name of the registration, cluster or receiver. */
  subject: string;
  problem: string;
  clusterId: number | null;
}

/**
 * A registration whose clusters are all out of sight is left to their alerts, or to their incident's. A cluster that was
 * once checked is left to the alert about that loss.
 */
const PROBLEMS = Prisma.sql`
  SELECT 'RegistrationBroken' AS name, id::text, name AS subject, problem, NULL::int AS "clusterId"
  FROM registrations r WHERE problem IS NOT NULL AND removing_since IS NULL AND removed_at IS NULL AND (
    SELECT bool_or(s.view = 'stale') AND NOT bool_or(s.view = 'fresh')
    FROM clusters c JOIN cluster_statuses s ON s.cluster_id = c.id
    WHERE c.registration_id = r.id AND c.removed_at IS NULL) IS NOT TRUE
  UNION ALL
  SELECT 'ClusterUnjudged', id::text, name, problem, id
  FROM clusters WHERE problem IS NOT NULL AND removing_since IS NULL AND removed_at IS NULL
  UNION ALL
  SELECT 'ClusterUncovered', c.id::text, c.name, '', c.id FROM clusters c JOIN cluster_statuses s ON s.cluster_id = c.id
  WHERE s.coverage_none > 0 AND s.coverage_none + s.coverage_exempt = s.machines AND c.removing_since IS NULL
    AND NOT EXISTS (SELECT FROM firing_alerts a WHERE a.cluster_id = c.id AND a.name = 'CoverageLost')
  UNION ALL
  SELECT 'NoWorkers', '', '', '', NULL WHERE EXISTS (SELECT FROM registrations WHERE removed_at IS NULL)
    AND NOT EXISTS (SELECT FROM workers WHERE seen_at > now() - ${LEASE_SECONDS}::int * interval '1 s')
  UNION ALL
  SELECT 'ReceiverFailing', id::text, name, problem, NULL FROM receivers WHERE problem IS NOT NULL AND NOT paused`;

export interface ProblemReport {
  problems: ServiceProblem[];
  /** The alerts that have been raised for such problems. */
  firing: (Pick<ServiceProblem, "name" | "clusterId"> & { key: string })[];
}

export async function readServiceProblems(db: SqlDb): Promise<ProblemReport> {
  const [report] = await db.$queryRaw<[ProblemReport]>`
    SELECT (SELECT coalesce(json_agg(found), '[]') FROM (${PROBLEMS}) found) AS problems,
      (SELECT coalesce(json_agg(json_build_object('key', key, 'name', name, 'clusterId', cluster_id)), '[]')
        FROM firing_alerts WHERE key LIKE ${Prisma.raw(`'${PROBLEM_KEY_PREFIX}%'`)}) AS firing`;
  return report;
}

/** Every process looks for these problems, and only one may announce each. */
export async function lockServiceProblems(tx: Db): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('fleetmedic service problems'))`;
}
