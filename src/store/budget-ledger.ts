import { BUILT_IN_BUDGET, budgetWindowMs } from "../core/budget/index.ts";
import type { Instant } from "../core/model/basics.ts";
import type { Admission, BudgetAccount, BudgetTerms, Traits } from "../core/model/budget.ts";
import type { BudgetSpec } from "../core/model/policy.ts";
import { MACHINE_STATES } from "../core/model/verdict.ts";
import { type Db, type SqlDb, Prisma } from "./database.ts";
import { fromJson, jsonText, timestampText } from "./json.ts";
import { bumpRevision } from "./revisions.ts";
import { selectorSql } from "./selector.ts";
import { instantOf, timestamp } from "./sql.ts";

export function budgetSpecOf(row: { spec: unknown }): BudgetSpec {
  return fromJson<BudgetSpec | null>(row.spec) ?? BUILT_IN_BUDGET;
}

/** Serialises every use of every budget until the commit, which is what keeps them exact across workers. */
export async function lockBudgets(tx: SqlDb): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('fleetmedic budgets'))`;
}

/** Counts every cluster's Machines, so a claim reads these before it takes the lock. */
export async function loadBudgetTerms(db: SqlDb): Promise<BudgetTerms[]> {
  const terms: BudgetTerms[] = [];
  for (const row of await db.$queryRaw<
    { name: string; spec: unknown }[]
  >`SELECT name, spec FROM budgets ORDER BY name`) {
    const spec = budgetSpecOf(row);
    const [{ machineCount }] = await db.$queryRaw<[{ machineCount: number }]>`
      SELECT coalesce(sum(s.machines), 0)::int AS "machineCount"
      FROM cluster_statuses s JOIN clusters c ON c.id = s.cluster_id
      WHERE c.removed_at IS NULL AND ${selectorSql(Prisma.sql`c.labels`, spec.clusterSelector)}`;
    terms.push({ name: row.name, spec, machineCount });
  }
  return terms;
}

export async function loadBudgetAccounts(db: SqlDb, now: Instant, terms?: BudgetTerms[]): Promise<BudgetAccount[]> {
  const accounts: BudgetAccount[] = [];
  for (const budget of terms ?? (await loadBudgetTerms(db))) {
    const windowStart = timestamp(now - budgetWindowMs(budget.spec));
    const [use] = await db.$queryRaw<{ trippedAt: Instant | null; spends: string }[]>`
      SELECT ${instantOf("tripped_at")} AS "trippedAt", (
        SELECT coalesce(json_agg(json_build_array(cluster_id, extract(epoch FROM spent_at) * 1000, traits)
          ORDER BY spent_at), '[]')::text
        FROM budget_spends WHERE budget_name = b.name AND spent_at > greatest(${windowStart}, b.reset_at)
      ) AS spends FROM budgets b WHERE name = ${budget.name}`;
    // Only a reader without the lock can find a budget deleted.
    if (!use) continue;
    const spends = fromJson<[number, Instant, Traits][]>(JSON.parse(use.spends)).map(
      ([clusterId, spentAt, traits]) => ({ clusterId, spentAt, traits }),
    );
    accounts.push({ ...budget, spends, trippedAt: use.trippedAt });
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
