import { expect, test } from "vitest";
import { NOT_READY, operator, startFleet } from "../support/fleet.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";

/** A fleet whose worker has stopped, and an API that stays up beside its database. */
async function stoppedFleet() {
  const { sim, service: first, registration } = await startFleet({ clusters: { one: 3, two: 2 } });
  const { databaseUrl } = first;
  await first.stop();
  const service = await startService({ databaseUrl, role: "api" });
  const untilConnection = (name: string, state: string) =>
    until(`${name} is ${state}`, async () => {
      const { clusters } = await service.query("{ clusters { nodes { name connection { state message } } } }");
      const { connection } = clusters.nodes.find((cluster) => cluster.name === name);
      if (connection.state !== state) throw new Error(JSON.stringify(connection));
      return connection;
    });
  const startWorker = () => startService({ databaseUrl, role: "worker" });
  return {
    sim,
    service,
    registration,
    api: operator(service),
    database: service.backend.database,
    untilConnection,
    startWorker,
  };
}

test("credentials that cannot be decrypted make their clusters unreachable, until new ones are given", async () => {
  const { sim, service, registration, api, database, untilConnection, startWorker } = await stoppedFleet();
  await database.$executeRaw`UPDATE registrations SET sealed_access = left(sealed_access, -8)`;
  await startWorker();

  expect((await untilConnection("one", "UNREACHABLE")).message).toContain("cannot be decrypted");
  await api.untilCount({ states: ["UNKNOWN"] }, 5);
  await until("the registration says why", async () => {
    const { registrations } = await service.query("{ registrations { nodes { problem } } }");
    return registrations.nodes[0].problem?.includes("cannot be decrypted");
  });

  await api.change("registrationUpdate", { id: registration.id, kubeconfig: sim.kubeconfig() });
  await api.untilCount({ states: ["HEALTHY"] }, 5);
});

test.each([
  ["cannot be unpacked", "UPDATE machines SET own = 'null' WHERE name = 'one-m0'"],
  ["cannot be judged", `UPDATE cluster_statuses SET record = record::jsonb - 'memory' WHERE machines = 3`],
])("a cluster whose records %s says so, and holds up no other", async (_, damage) => {
  const { sim, api, database, untilConnection, startWorker } = await stoppedFleet();
  await database.$executeRawUnsafe(damage);
  const worker = await startWorker();

  expect((await untilConnection("one", "UNATTENDED")).message).toContain("Its worker cannot");
  expect((await api.machine("one-m1")).verdict.state).toBe("UNKNOWN");
  sim.setCondition("two", "two-m0", NOT_READY);
  await api.untilState("two-m0", "SUSPECT");

  await worker.stop();
  await database.$executeRaw`DELETE FROM machines WHERE name LIKE 'one-%'`;
  await database.$executeRaw`DELETE FROM cluster_statuses WHERE machines = 3`;
  await startWorker();
  await untilConnection("one", "CONNECTED");
  await api.untilCount({ states: ["HEALTHY"] }, 4);
});

test("a cluster whose changes Postgres keeps refusing says so, and holds up no other", async () => {
  const { sim, api, database, untilConnection, startWorker } = await stoppedFleet();
  await database.$executeRaw`ALTER TABLE machines ADD CONSTRAINT refusing CHECK (name <> 'one-m0') NOT VALID`;
  sim.setCondition("one", "one-m0", NOT_READY);
  sim.setCondition("two", "two-m0", NOT_READY);
  await startWorker();

  expect((await untilConnection("one", "UNATTENDED")).message).toMatch(/cannot record it.*refusing/s);
  expect((await api.machine("one-m0")).verdict.state).toBe("UNKNOWN");
  await api.untilState("two-m0", "SUSPECT");
});

test("a cluster whose records cannot be unpacked stops no advice, and can be removed by force", async () => {
  const { service, api, database, untilConnection, startWorker } = await stoppedFleet();
  const advice = () => service.query("{ advice { nodes { code } } }");
  const before = await advice();
  await database.$executeRaw`UPDATE machines SET own = 'null' WHERE name LIKE 'one-%'`;
  await startWorker();
  await untilConnection("one", "UNATTENDED");
  expect(await advice()).toEqual(before);

  await api.change("clusterRemove", { id: (await api.clusters())[0].id, force: true });

  await until("it is removed", async () => (await api.events({ types: ["CLUSTER_REMOVED"] })).length === 1);
});
