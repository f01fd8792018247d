// Records what this version promises, in a folder named for it: its GraphQL schema, and a small database that the
// real service wrote. Run `npm run snapshot` for each release. Later versions must keep the one and read the other.
import { mkdirSync, writeFileSync } from "node:fs";
import { postgresClientProgram } from "../../src/app/local/postgres.ts";
import { obtainProgram } from "../../src/app/local/programs.ts";
import { packagePath, packageVersion } from "../../src/config/package-files.ts";
import { digestHistory } from "../../src/services/statistics/digest.ts";
import { postgresMajor } from "../../src/store/inspect.ts";
import { startInbox } from "../services/receivers/support.ts";
import { runCleanups } from "../support/cleanup.ts";
import { fleetBudget, LONG_NOT_READY, startFleet, workersPolicy } from "../support/fleet.ts";
import { run } from "../support/run.ts";
import { until } from "../support/until.ts";
import { contractOf, currentSchema } from "./schema.ts";

/** Uses each feature that stores something. */
async function liveOneDay(): Promise<string> {
  const { sim, service, api, deliverNow } = await startFleet({
    clusters: { one: 3, two: 3 },
    simulator: { nodeBytes: 500, owner: { delayMs: 0, drainMs: 100, bootMs: 100 } },
    service: { env: { FLEETMEDIC_WORKER_NAME: "worker" } },
  });
  const fromAt = new Date().toISOString();
  const { change } = api;
  await change("receiverCreate", { name: "pager", kind: "WEBHOOK", url: (await startInbox()).url });
  await change("tokenCreate", { name: "viewer", role: "VIEWER", clusterSelector: "fleetmedic/cluster=one" });
  await api.apply(fleetBudget({ limit: 5, windowSeconds: 600 }));

  const two = (await api.clusters()).find(({ name }: { name: string }) => name === "two");
  await change("holdPlace", {
    clusterId: two.id,
    reason: "Maintenance",
    durationSeconds: 3600,
    idempotencyKey: "hold",
  });
  sim.setCondition("one", "one-m0", LONG_NOT_READY);
  const { replacementName } = await api.untilRepair("one-m0", "REPLACED");
  sim.setCondition("two", "two-m0", LONG_NOT_READY);
  await api.untilHeld("two-m0", "HELD");
  await change("chainReset", { machineId: (await api.machine(replacementName)).id, reason: "The image is mended" });

  const startsAt = new Date(Date.now() + 86_400_000).toISOString();
  await change("holdPlace", {
    zone: "zone-a",
    clusterId: two.id,
    startsAt,
    silence: true,
    reason: "Power work",
    durationSeconds: 3600,
  });
  const alerts = [
    { status: "firing", labels: { alertname: "GpuHot", cluster: "two", node: "two-m1" }, startsAt: fromAt },
  ];
  await fetch(`${service.url}/signals/alertmanager`, {
    method: "POST",
    headers: { authorization: `Bearer ${service.token}`, "content-type": "application/json" },
    body: JSON.stringify({ version: "4", alerts }),
  });
  await until("the signal is stored", () => service.backend.database.signal.count());

  const mode = {
    apiVersion: "fleetmedic/v1",
    kind: "ClusterMode",
    metadata: { name: "all" },
    spec: { mode: "Enforce" },
  };
  await change("manifestsApply", { source: "fleet", files: [{ name: "mode.json", content: JSON.stringify(mode) }] });
  await change("guardEnable", { target: { clusterId: two.id }, allowNoWatchdog: true });

  const native = workersPolicy({ delivery: "Native", remediation: {}, selector: { matchLabels: { pool: "gpu" } } });
  await api.apply({ ...native, metadata: { name: "gpu" } });
  await deliverNow();

  const files = [{ name: "workers.json", content: JSON.stringify(workersPolicy({ priority: 1 })) }];
  const { replay } = await change("replayStart", { files, fromAt }, "replay { id }");
  await until(
    "the replay ends",
    async () =>
      (await service.query("query ($id: ID!) { replay(id: $id) { state } }", replay)).replay.state === "COMPLETED",
  );
  await change("rolloutStart", { files, waves: [{ size: "1" }, { size: "100%" }], soakSeconds: 3600 });
  await until("a cluster is pinned", () => service.backend.database.policyPin.count());
  sim.setCondition("two", ["two-m1", "two-m2"], LONG_NOT_READY);
  const item = await until(
    "the outage needs attention",
    async () => (await service.query("{ attention(first: 1) { nodes { id } } }")).attention.nodes[0],
  );
  await change("attentionAcknowledge", { id: item.id, reason: "Looking into it" });
  await digestHistory(service.backend);
  await service.stop();
  return service.databaseUrl;
}

/** Plain statements, which any client can load into any supported Postgres. */
async function dump(url: string): Promise<string> {
  const program = await obtainProgram(postgresClientProgram("pg_dump", await postgresMajor(url)));
  const sql = await run(program, ["--no-owner", "--no-privileges", "--inserts", url]);
  return sql.replace(/^(--.*|SET .*|\\(un)?restrict .*|)\n/gm, "");
}

try {
  const folder = packagePath("test/compatibility/releases", packageVersion());
  const sql = await dump(await liveOneDay());
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/database.sql`, sql);
  writeFileSync(`${folder}/schema.graphql`, contractOf(currentSchema()));
  console.log(`Wrote ${folder}`);
} finally {
  await runCleanups();
}
