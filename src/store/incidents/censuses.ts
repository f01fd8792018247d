import { isSuspect } from "../../core/incidents/causes.ts";
import type { CountedCensus, FleetTally } from "../../core/incidents/detector.ts";
import type { Census, FactorKey } from "../../core/model/incident.ts";
import type { Db, Prisma } from "../database.ts";
import { fromJson, jsonText, toNullableJson } from "../json.ts";

export interface CensusReport {
  clusterId: number;
  /** Null: the cluster is gone. */
  census: Census | null;
}

export async function appendReports(tx: Db, reports: readonly CensusReport[]): Promise<void> {
  const data = reports.map(({ clusterId, census }) => ({ clusterId, census: toNullableJson(census) }));
  if (data.length > 0) await tx.censusReport.createMany({ data });
}

/** Empties the queue. A cluster has one writer at a time, so its reports are in order. */
export function takeReports(tx: Db): Promise<CensusReport[]> {
  return tx.$queryRaw`
    WITH taken AS (DELETE FROM census_reports RETURNING *)
    SELECT cluster_id AS "clusterId", census FROM taken ORDER BY id`;
}

async function readCensuses(db: Db, where: Prisma.ClusterCensusWhereInput): Promise<Map<number, CountedCensus>> {
  const rows = await db.clusterCensus.findMany({ where });
  return new Map(rows.map(({ clusterId, census }) => [clusterId, fromJson<CountedCensus>(census)]));
}

export function loadCensuses(db: Db, clusterIds: number[]): Promise<Map<number, CountedCensus>> {
  return readCensuses(db, { clusterId: { in: clusterIds } });
}

export function loadCensusesWithFaults(db: Db): Promise<Map<number, CountedCensus>> {
  return readCensuses(db, { hasFaults: true });
}

/** Of `clusterIds`, those in `censuses` are stored and the others removed. */
export async function saveCensuses(tx: Db, clusterIds: number[], censuses: Map<number, CountedCensus>): Promise<void> {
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
export async function loadTallies(db: Db, factors: FactorKey[]): Promise<Map<FactorKey, FleetTally>> {
  const rows = await db.factorTally.findMany({ where: { OR: [{ factor: { in: factors } }, { suspect: true }] } });
  return new Map(rows.map(({ factor, tally }) => [factor, fromJson<FleetTally>(tally)]));
}

/** Of `factors`, those in `tallies` are stored and the others removed. */
export async function saveTallies(tx: Db, factors: FactorKey[], tallies: Map<FactorKey, FleetTally>): Promise<void> {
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
