import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { packagePath } from "../../src/config/package-files.ts";
import { loadBudgetWaiting } from "../../src/store/budget-ledger.ts";
import { createDatabase } from "../support/postgres.ts";
import { startService } from "../support/service.ts";

it("Machines that a tripped budget held in 0.1.0 still wait for it after the upgrade, unless only observed", async () => {
  const database = await createDatabase({ migrated: false });
  await database.query(readFileSync(packagePath("test/compatibility/releases/0.1.0/database.sql"), "utf8"));
  await database.query(`
    UPDATE public.budgets SET tripped_at = now();
    UPDATE public.machines SET hold_codes = '{HELD,BUDGET}' WHERE name = 'two-m0';
    UPDATE public.machines SET action = 'HOLD', hold_codes = '{BUDGET,OBSERVE_ONLY}' WHERE name = 'one-m1'`);
  const { backend } = await startService({ role: "api", databaseUrl: database.url });
  expect(await loadBudgetWaiting(backend.database, "fleet")).toEqual([{ clusterId: 2, count: 1 }]);
  // The engine reads it from the record.
  const noted = "SELECT name FROM public.machines WHERE own::jsonb #> '{3,waitsForBudgets}' ? 'fleet'";
  expect(await database.query(noted)).toEqual([{ name: "two-m0" }]);
});
