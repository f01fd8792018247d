import type { Db } from "./database.ts";

export function runningRollouts(db: Db, policyNames: string[]): Promise<{ id: string; policyName: string }[]> {
  return db.rollout.findMany({
    where: { policyName: { in: policyNames }, endedAt: null },
    select: { id: true, policyName: true },
  });
}
