import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { packagePath } from "../../src/config/package-files.ts";
import { takeStep } from "../../src/services/rollouts/step.ts";
import { rolloutApi } from "../services/rollouts/support.ts";
import { workersPolicy } from "../support/fleet.ts";
import { createDatabase } from "../support/postgres.ts";
import { startService } from "../support/service.ts";

it("a rollout that 0.1.0 left under way takes steps, keeps its policy to itself and can be aborted", async () => {
  const database = await createDatabase({ migrated: false });
  await database.query(readFileSync(packagePath("test/compatibility/releases/0.1.0/database.sql"), "utf8"));
  // With no worker, so that nothing dials the addresses in the dump.
  const service = await startService({ role: "api", databaseUrl: database.url });
  const rollouts = rolloutApi(service);

  await takeStep(service.backend, (await service.backend.database.rollout.findFirstOrThrow()).id);

  const fields = "id state policyName version previousVersion maxLosingRepairs clusters { nodes { previousVersion } }";
  const [rollout] = (await service.query(`{ rollouts(policy: "workers") { nodes { ${fields} } } }`)).rollouts.nodes;
  expect(rollout).toMatchObject({
    state: "RUNNING",
    policyName: "workers",
    version: 2,
    previousVersion: 1,
    maxLosingRepairs: "0",
  });
  expect(rollout.clusters.nodes).toEqual([{ previousVersion: 1 }, { previousVersion: 1 }]);
  expect(await rollouts.versions()).toEqual({ one: 2, two: 1 });
  expect((await rollouts.tryStart(workersPolicy())).userErrors).toMatchObject([{ code: "WRONG_STATE" }]);
  expect((await rollouts.command("Abort", rollout.id)).rollout.state).toBe("ROLLING_BACK");
  expect(await rollouts.versions()).toEqual({ one: 1, two: 1 });
});
