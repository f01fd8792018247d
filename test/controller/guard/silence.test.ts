import { expect, test } from "vitest";
import { simulator } from "../../simulator/support.ts";
import { LONG_NOT_READY } from "../../support/fleet.ts";
import { startNode } from "../../support/redis-topologies.ts";
import { startService } from "../../support/service.ts";
import { until } from "../../support/until.ts";
import { checkOf, guardApi, HEALTH_CHECK, TAG } from "./support.ts";

async function guarded(env: Record<string, string>) {
  const sim = await simulator({ nodeBytes: 1000, owner: false });
  sim.addCluster({ name: "one", namespace: "one", machines: 5, healthCheck: HEALTH_CHECK });
  const service = await startService({ env: { FLEETMEDIC_LOG_LEVEL: "silent", ...env } });
  const api = guardApi(service);
  await api.on({ registrationId: (await api.register({ kubeconfig: sim.kubeconfig(), mode: "ENFORCE" })).id });
  await api.untilGuard("one", "GUARDING");
  const check = checkOf(sim, "one");
  const name = check.annotations()[TAG];
  const leaseAgeMs = () =>
    Date.now() - Date.parse(sim.get({ kind: "Lease", namespace: "kube-public", name }).spec.renewTime as string);
  return { sim, service, api, check, leaseAgeMs };
}

test.concurrent("with Redis full, the Lease falls silent and the cluster is handed back, until jobs get through", async () => {
  const redis = await startNode();
  const { sim, api, check, leaseAgeMs } = await guarded({
    REDIS_URL: redis.url,
    FLEETMEDIC_HAND_BACK_AFTER_SECONDS: "1",
  });
  await redis.ask("config", "set", "maxmemory", 1);
  sim.setCondition("one/one", "one-m0", LONG_NOT_READY);
  expect((await api.untilGuard("one", "HANDED_BACK")).guard.message).toContain("Redis is full");
  expect(check.annotations()).toEqual({});
  expect(leaseAgeMs()).toBeGreaterThan(7000);
  await redis.ask("config", "set", "maxmemory", 0);
  await check.untilPaused();
});

test.concurrent("while Postgres takes no writes, the Lease falls silent, and pauses are left to the watchdog", async () => {
  const { service, check, leaseAgeMs } = await guarded({});
  const { database } = service.backend;
  await database.$executeRaw`ALTER TABLE write_probes ADD CONSTRAINT full_disk CHECK (FALSE) NOT VALID`;
  await until("two renewals are missed", () => leaseAgeMs() > 6000);
  expect(check.annotations()).toHaveProperty([TAG]);
});
