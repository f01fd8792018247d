import { beforeAll, describe, expect, test } from "vitest";
import { watchdogOn } from "../../controller/guard/support.ts";
import { rule } from "../../services/rollouts/support.ts";
import { simulator } from "../../simulator/support.ts";
import { KubeServer } from "../../support/kube-server.ts";
import { startService } from "../../support/service.ts";
import { until } from "../../support/until.ts";
import { describeCases, type Lab } from "./cases.ts";
import { CLASS_NAME, CLASS_TIMEOUT_SECONDS, type Controllers, ManagedCluster } from "./cluster.ts";
import { drill } from "./drill.ts";
import { FROM_SOURCE, serveApart } from "./served.ts";

async function simulatedControllers(): Promise<Controllers> {
  const sim = await simulator({
    nodeBytes: 2000,
    controllers: true,
    owner: { delayMs: 100, drainMs: 600, bootMs: 100 },
  });
  const { clusters, users } = JSON.parse(sim.kubeconfig());
  const { server: url, "certificate-authority-data": ca } = clusters[0].cluster;
  const controllers: Controllers = {
    server: new KubeServer({ url, ca: atob(ca), token: users[0].user.token }),
    async addCluster(name, { controlPlane, workers, checked }) {
      sim.addCluster({ name, namespace: name, className: CLASS_NAME, controlPlane, machines: workers });
      if (!checked)
        await new ManagedCluster(controllers, name).editWorkers("clusters", { healthCheck: { enabled: false } });
      const healthCheck = { checks: { unhealthyNodeConditions: [rule("Ready", "False", CLASS_TIMEOUT_SECONDS)] } };
      sim.put({
        apiVersion: "cluster.x-k8s.io/v1beta2",
        kind: "ClusterClass",
        metadata: { name: CLASS_NAME, namespace: name },
        spec: { workers: { machineDeployments: [{ class: "worker", healthCheck }] } },
      });
    },
    async setReady(cluster, node, status, ageSeconds) {
      sim.setCondition(`${cluster}/${cluster}`, node, { type: "Ready", status, ageSeconds });
    },
    waitSeconds: 60,
  };
  return controllers;
}

describe("on the simulator", () => {
  let lab: Lab;

  beforeAll(async () => {
    lab = { controllers: await simulatedControllers(), service: await startService() };
  });

  describeCases(() => lab);
});

test("the drill, on the simulator", async () => {
  const [controllers, service] = await Promise.all([simulatedControllers(), serveApart(FROM_SOURCE)]);
  const dog = watchdogOn(controllers.server.kubeconfig(), { afterMs: 1000, confirmMs: 1000 });
  await dog.pass();
  const killed = () => until("it fires", async () => (await dog.pass()).lifted.length > 0);
  const { lostInOutage } = await drill({ controllers, service, watchdog: { killed }, outageSeconds: 2 });
  expect(lostInOutage).toEqual({ alone: 5, guarded: 0 });
});
