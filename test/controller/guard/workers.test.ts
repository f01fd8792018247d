import { expect, test } from "vitest";
import { simulator } from "../../simulator/support.ts";
import { LONG_NOT_READY } from "../../support/fleet.ts";
import { startService } from "../../support/service.ts";
import { until } from "../../support/until.ts";
import { checkOf, guardApi, HEALTH_CHECK, TAG } from "./support.ts";

const NAMES = ["a", "b", "c", "d"];

test("two workers share one Lease, and one that stops in an outage hands nothing back", async () => {
  const sim = await simulator({ nodeBytes: 1000, controllers: true, owner: false });
  for (const name of NAMES)
    sim.addCluster({ name, namespace: name, zones: [name], machines: 3, healthCheck: HEALTH_CHECK });
  const staying = await startService();
  const leaving = await startService({ role: "worker", databaseUrl: staying.databaseUrl });
  const api = guardApi(staying);
  const target = { registrationId: (await api.register({ kubeconfig: sim.kubeconfig(), mode: "ENFORCE" })).id };
  const untilReadBy = (workers: number) =>
    until(`${workers} workers read the clusters`, async () => {
      const read = (await api.clusters()).filter(
        ({ worker, connection }) => worker && connection.state === "CONNECTED",
      );
      const owners = await staying.backend.database.cluster.groupBy({ by: ["ownerId"] });
      return read.length === NAMES.length && owners.length === workers;
    });
  await untilReadBy(2);
  await api.on(target);
  for (const name of NAMES) await api.untilGuard(name, "GUARDING");
  const leases = new Set(NAMES.map((name) => checkOf(sim, name).annotations()[TAG]));
  expect(leases.size).toBe(1);
  const lease = () => sim.get({ kind: "Lease", namespace: "kube-public", name: [...leases][0] });

  for (const name of NAMES) sim.setCondition(`${name}/${name}`, sim.machines(`${name}/${name}`), LONG_NOT_READY);
  for (const name of NAMES) await api.untilHeld(`${name}-m2`, "CLUSTER_OUTAGE");
  await leaving.stop();
  await untilReadBy(1);
  const { renewTime } = lease().spec;
  await until("the other renews the Lease", () => lease().spec.renewTime !== renewTime);
  expect(sim.repairs()).toEqual([]);
  expect(await api.events({ types: ["GUARD_IMPAIRED", "COVERAGE_LOST"] })).toEqual([]);

  await api.off(target);
  for (const name of NAMES) await checkOf(sim, name).untilBare();
  await until("the Lease is gone", () => lease() === null);
});
