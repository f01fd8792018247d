import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { beforeAll, expect, it } from "vitest";
import { ProblemAlerts } from "../../../src/services/health/problem-alerts.ts";
import { file, json, output, pointAt } from "../../cli/support.ts";
import { simulator } from "../../simulator/support.ts";
import { onCleanup } from "../../support/cleanup.ts";
import { startFleet, workersPolicy } from "../../support/fleet.ts";
import { startService, type TestService } from "../../support/service.ts";
import { until } from "../../support/until.ts";

let fleet: Awaited<ReturnType<typeof startFleet>>;
beforeAll(async () => {
  const policy = { clusterSelector: { matchLabels: { "fleetmedic/cluster": "one" } } };
  fleet = await startFleet({ clusters: { one: 2 }, policy });
  pointAt(fleet.service);
});

/** The service's own review, on a clock that leaps past the time for which a problem must last. */
function untilListed(cause: string, listed: boolean, { backend }: TestService = fleet.service) {
  return until(`${cause} is ${listed ? "listed" : "gone"}`, async () => {
    let aheadMs = 0;
    const alerts = new ProblemAlerts({ ...backend, now: () => backend.now() + aheadMs });
    for (aheadMs of [-600_000, -1000]) await alerts.review();
    const items = (await json`get attention`).items.filter((item) => item.cause === cause);
    return items.length === Number(listed) && items;
  });
}

it("lists a cluster that nothing checks, until a policy does", async () => {
  fleet.sim.addCluster({ name: "bare", machines: 2 });
  expect(await untilListed("ClusterUncovered", true)).toMatchObject([{ cluster: { name: "bare" } }]);
  await fleet.api.apply(workersPolicy());
  await untilListed("ClusterUncovered", false);
});

it("lists a registration that has no clusters and cannot be read, until it can", async () => {
  const sim = await simulator({});
  await output`register empty --kubeconfig ${file(sim.kubeconfig())}`;
  sim.inject(null, { kind: "status", code: 403 });
  sim.inject(null, { kind: "reset" });
  expect(await untilListed("RegistrationBroken", true)).toMatchObject([{ command: "fleetmedic doctor empty" }]);
  sim.heal(null);
  await untilListed("RegistrationBroken", false);
});

it("lists a receiver that refuses alerts, until it accepts one", async () => {
  let status = 503;
  const server = createServer((request, response) =>
    request.resume().on("end", () => response.writeHead(status).end()),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onCleanup(() => server.close().closeAllConnections());
  await output`receiver create pager --kind webhook --url ${`http://127.0.0.1:${(server.address() as AddressInfo).port}`}`;
  await output`hold cluster/one --reason work`;
  expect(await untilListed("ReceiverFailing", true)).toMatchObject([{ message: expect.stringMatching(/pager.*503/) }]);
  status = 200;
  await untilListed("ReceiverFailing", false);
});

it("lists the loss of the last worker, until another starts", async () => {
  const { databaseUrl } = fleet.service;
  const api = await startService({ role: "api", databaseUrl });
  pointAt(api);
  await untilListed("NoWorkers", false, api);
  await fleet.service.stop();
  expect(await untilListed("NoWorkers", true, api)).toMatchObject([{ severity: "CRITICAL" }]);
  await startService({ databaseUrl });
  await untilListed("NoWorkers", false, api);
});
