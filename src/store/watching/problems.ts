import type { Db } from "../database.ts";
import { storableText } from "../json.ts";
import type { Lease } from "../leases.ts";

/** While a cluster has a problem it reads as unattended, and its data gets no newer. */
export async function recordClusterProblem(db: Db, { id, fence }: Lease, problem: string | null): Promise<void> {
  await db.$executeRaw`
    UPDATE clusters SET problem = ${problem && storableText(problem)},
      observed_at = CASE WHEN ${problem !== null} THEN coalesce(observed_at, now()) ELSE observed_at END
    WHERE id = ${id} AND fence = ${fence}`;
}
