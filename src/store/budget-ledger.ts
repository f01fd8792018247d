import { BUILT_IN_BUDGET, budgetWindowMs } from "../core/budget/index.ts";
import type { Instant } from "../core/model/basics.ts";
import type { Admission, BudgetAccount, Traits } from "../core/model/budget.ts";
import type { BudgetSpec } from "../core/model/policy.ts";
import { MACHINE_STATES } from "../core/model/verdict.ts";
import { type Db, type SqlDb, Prisma } from "./database.ts";
import { fromJson, jsonText, timestampText } from "./json.ts";
import { bumpRevision } from "./revisions.ts";
import { selectorSql } from "./selector.ts";
import { instantOf, timestamp } from "./sql.ts";

interface BudgetRow {
  name: string;
  spec: unknown;
  resetAt: Instant | null;
  trippedAt: Instant | null;
}

export function budgetSpecOf(row: { spec: unknown }): BudgetSpec {
  return fromJson<BudgetSpec | null>(row.spec) ?? BUILT_IN_BUDGET;
}

/** Serialises every use of every budget until the commit, which is what keeps them exact across workers. */
export async function lockBudgets(tx: SqlDb): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('fleetmedic budgets'))`;
}

export async function loadBudgetAccounts(db: SqlDb, now: Instant): Promise<BudgetAccount[]> {
  const accounts: BudgetAccount[] = [];
  const rows = await db.$queryRaw<BudgetRow[]>`
    SELECT name, spec, ${instantOf("reset_at")} AS "resetAt", ${instantOf("tripped_at")} AS "trippedAt"
    FROM budgets ORDER BY name`;
  for (const row of rows) {
    const spec = budgetSpecOf(row);
    const countsAfter = timestamp(Math.max(now - budgetWindowMs(spec), row.resetAt ?? 0));
    const [use] = await db.$queryRaw<[{ machines: number; spends: string }]>`
      SELECT (
        SELECT coalesce(sum(s.machines), 0)::int FROM cluster_statuses s JOIN clusters c ON c.id = s.cluster_id
        WHERE c.removed_at IS NULL AND ${selectorSql(Prisma.sql`c.labels`, spec.clusterSelector)}
      ) AS machines, (
        SELECT coalesce(json_agg(json_build_array(cluster_id, extract(epoch FROM spent_at) * 1000, traits)
          ORDER BY spent_at), '[]')::text
        FROM budget_spends WHERE budget_name = ${row.name} AND spent_at > ${countsAfter}
      ) AS spends`;
    const spends = fromJson<[number, Instant, Traits][]>(JSON.parse(use.spends));
    accounts.push({
      name: row.name,
      spec,
      machineCount: use.machines,
      spends: spends.map(([clusterId, spentAt, traits]) => ({ clusterId, spentAt, traits })),
      trippedAt: row.trippedAt,
    });
  }
  return accounts;
}

/** The Machines that wait for this budget, whatever else holds them too. */
export async function loadBudgetWaiting(db: Db, name: string): Promise<{ clusterId: number; count: number }[]> {
  // These have indexes, which spare it the rows of healthy Machines.
  const heldOrSick = [{ action: "HOLD" }, { stateRank: { lte: MACHINE_STATES.indexOf("SUSPECT") } }];
  const where = { goneAt: null, OR: heldOrSick, waitsForBudgets: { has: name } };
  const groups = await db.machine.groupBy({ by: "clusterId", where, _count: true });
  return groups.map(({ clusterId, _count: count }) => ({ clusterId, count }));
}

/** Takes one spend that a cluster made at this instant out of each budget. */
export async function refundSpend(tx: SqlDb, clusterId: number, spentAt: Instant): Promise<void> {
  await tx.$executeRaw`
    DELETE FROM budget_spends WHERE id IN (
      SELECT (
        SELECT min(id) FROM budget_spends
        WHERE budget_name = b.name AND cluster_id = ${clusterId} AND spent_at = ${timestampText(spentAt)}::timestamptz
      ) FROM budgets b)`;
}

export async function recordAdmission(tx: SqlDb, { spends, tripped }: Admission, now: Instant): Promise<void> {
  const rows = spends.map((spend) => ({ ...spend, spentAt: timestampText(spend.spentAt) }));
  if (rows.length > 0) {
    await tx.$executeRaw`
      INSERT INTO budget_spends (budget_name, cluster_id, spent_at, traits)
      SELECT * FROM jsonb_to_recordset(${jsonText(rows)}::jsonb)
        AS given (budget text, "clusterId" int, "spentAt" timestamptz, traits jsonb)`;
  }
  if (tripped.length > 0) await setTripped(tx, tripped, now);
}

export async function setTripped(tx: SqlDb, names: string[], at: Instant | null): Promise<void> {
  await tx.$executeRaw`UPDATE budgets SET tripped_at = ${timestampText(at)}::timestamptz WHERE name = ANY(${names}::text[])`;
  await bumpRevision(tx, "budgets");
}
