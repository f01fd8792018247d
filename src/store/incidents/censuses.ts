import { isSuspect } from "../../core/incidents/causes.ts";
import type { CountedCensus, FleetTally } from "../../core/incidents/detector.ts";
import type { Census, FactorKey } from "../../core/model/incident.ts";
import { Prisma, type SqlDb } from "../database.ts";
import { jsonText } from "../json.ts";

export interface CensusReport {
  clusterId: number;
  /** Null: the cluster is gone. */
  census: Census | null;
}

export async function appendReports(tx: SqlDb, reports: readonly CensusReport[]): Promise<void> {
  if (reports.length === 0) return;
  await tx.$executeRaw`
    INSERT INTO census_reports (cluster_id, census)
    SELECT * FROM jsonb_to_recordset(${jsonText(reports)}::jsonb) AS given ("clusterId" int, census jsonb)`;
}

/** Empties the queue. A cluster has one writer at a time, so its reports are in order. */
export function takeReports(tx: SqlDb): Promise<CensusReport[]> {
  return tx.$queryRaw`
    WITH taken AS (DELETE FROM census_reports RETURNING *)
    SELECT cluster_id AS "clusterId", census FROM taken ORDER BY id`;
}

async function readCensuses(db: SqlDb, where: Prisma.Sql): Promise<Map<number, CountedCensus>> {
  const rows = await db.$queryRaw<{ id: number; census: CountedCensus }[]>`
    SELECT cluster_id AS id, census FROM cluster_censuses WHERE ${where}`;
  return new Map(rows.map(({ id, census }) => [id, census]));
}

export async function loadCensuses(db: SqlDb, clusterIds: number[]): Promise<Map<number, CountedCensus>> {
  if (clusterIds.length === 0) return new Map();
  return readCensuses(db, Prisma.sql`cluster_id = ANY(${clusterIds}::int[])`);
}

export function loadCensusesWithFaults(db: SqlDb): Promise<Map<number, CountedCensus>> {
  return readCensuses(db, Prisma.sql`has_faults`);
}

/** Of `clusterIds`, those in `censuses` are stored and the others removed. */
export async function saveCensuses(
  tx: SqlDb,
  clusterIds: number[],
  censuses: Map<number, CountedCensus>,
): Promise<void> {
  if (clusterIds.length === 0) return;
  const rows = [...censuses].map(([id, census]) => ({
    id,
    faults: census.view === "managementLost" || (census.cohorts ?? []).some(({ failed }) => failed),
    census,
  }));
  await tx.$executeRaw`
    WITH gone AS (DELETE FROM cluster_censuses WHERE cluster_id = ANY(${clusterIds.filter((id) => !censuses.has(id))}::int[]))
    INSERT INTO cluster_censuses
    SELECT * FROM jsonb_to_recordset(${jsonText(rows)}::jsonb) AS given (id int, faults boolean, census jsonb)
    ON CONFLICT (cluster_id) DO UPDATE SET has_faults = excluded.has_faults, census = excluded.census`;
}

/** The tallies of these factors, and all that are suspect. */
export async function loadTallies(db: SqlDb, factors: FactorKey[]): Promise<Map<FactorKey, FleetTally>> {
  const rows = await db.$queryRaw<{ factor: FactorKey; tally: FleetTally }[]>`
    SELECT factor, tally FROM factor_tallies WHERE factor = ANY(${factors}::text[]) OR suspect`;
  return new Map(rows.map(({ factor, tally }) => [factor, tally]));
}

/** Of `factors`, those in `tallies` are stored and the others removed. */
export async function saveTallies(tx: SqlDb, factors: FactorKey[], tallies: Map<FactorKey, FleetTally>): Promise<void> {
  if (factors.length === 0) return;
  const rows = factors.flatMap((factor) => {
    const tally = tallies.get(factor);
    return tally ? { factor, suspect: isSuspect(tally), tally } : [];
  });
  await tx.$executeRaw`
    WITH gone AS (DELETE FROM factor_tallies WHERE factor = ANY(${factors.filter((key) => !tallies.has(key))}::text[]))
    INSERT INTO factor_tallies
    SELECT * FROM jsonb_to_recordset(${jsonText(rows)}::jsonb) AS given (factor text, suspect boolean, tally jsonb)
    ON CONFLICT (factor) DO UPDATE SET suspect = excluded.suspect, tally = excluded.tally`;
}
