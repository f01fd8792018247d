import { expect, test } from "vitest";
import { readTally } from "../../src/store/metrics.ts";
import { createDatabase } from "../support/postgres.ts";

test("a pending write is overdue by the start of its latest step, and not of an earlier one", async () => {
  const { query } = await createDatabase();
  await query("ALTER TABLE remediations DROP CONSTRAINT remediations_cluster_id_fkey");
  async function overdueAfterAdding(uid: string, agesInHours: number[]) {
    const runs = agesInHours.map((age) => ({ startedAt: Date.now() - age * 3_600_000 }));
    await query(
      `INSERT INTO remediations (id, cluster_id, machine_uid, machine_name, state, proposed_at, record)
       VALUES (gen_random_uuid(), 1, $1, $1, 'STARTED', now(), $2)`,
      [uid, JSON.stringify({ pendingWrite: { kind: "perform" }, runs })],
    );
    return Number((await readTally(({ text, values }) => query(text, values), "overdueRepairs"))[""]);
  }
  expect(await overdueAfterAdding("escalated", [2, 0])).toBe(0);
  expect(await overdueAfterAdding("stuck", [2, 1])).toBe(1);
});
