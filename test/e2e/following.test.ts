import { afterEach, expect, it } from "vitest";
import { cli, output, pointAt } from "../cli/support.ts";
import { runCleanups } from "../support/cleanup.ts";
import { fleetBudget, LONG_NOT_READY, operator, READY, startFleet, workersPolicy } from "../support/fleet.ts";
import { uniqueName, workloadServer } from "../support/kube.ts";
import { createNode, createRebootTemplate } from "../support/objects.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";
import { releaseBudgetsThatFit } from "../../src/controller/budget-release.ts";

afterEach(runCleanups);

async function budgets(service) {
  const { remediationBudgets } = await service.query("{ remediationBudgets { nodes { name tripped spent waiting } } }");
  return Object.fromEntries(remediationBudgets.nodes.map((each) => [each.name, each]));
}

it("keeps a trip through a hold on the fleet that refunds its marks, and counts only its own Machines", async () => {
  const { sim, api, service, untilWritten } = await startFleet({ clusters: { one: 5, two: 5 } });
  pointAt(service);
  await api.apply(fleetBudget({ limit: 1 }), { ...fleetBudget({ limit: 50 }), metadata: { name: "roomy" } });
  sim.setCondition("one", "one-m0", LONG_NOT_READY);
  await untilWritten("marked", "one-m0");
  sim.setCondition("two", "two-m0", LONG_NOT_READY);
  await api.untilHeld("two-m0", "BUDGET");
  expect(await budgets(service)).toMatchObject({
    fleet: { tripped: true, spent: 1, waiting: 1 },
    roomy: { spent: 1, waiting: 0 },
  });

  await output`hold fleet --reason x`;
  await api.untilRepair("one-m0", "WITHDRAWN");
  await releaseBudgetsThatFit(service.backend);
  expect(await budgets(service)).toMatchObject({ fleet: { tripped: true, spent: 0, waiting: 2 }, roomy: { spent: 0 } });

  sim.setCondition("one", "one-m0", READY);
  await until("the budget is released", async () => !(await budgets(service)).fleet.tripped);
});

it("withdraws a repair that overrode one hold when another is placed", async () => {
  const { api, service, untilWritten } = await startFleet();
  pointAt(service);
  await output`hold cluster/one --reason x`;
  await output`repair one-m0 --reason x --override held`;
  await untilWritten("marked", "one-m0");

  await output`hold fleet --reason x`;

  expect((await api.untilRepair("one-m0", "WITHDRAWN")).message).toContain("holds this fleet");
});

it("explains a gone Machine by the policy version that condemned it", async () => {
  const { sim, api, service } = await startFleet({ simulator: { owner: { delayMs: 10, drainMs: 10, bootMs: 10 } } });
  pointAt(service);
  sim.setCondition("one", "one-m0", LONG_NOT_READY);
  await api.untilRepair("one-m0", "REPLACED");
  await api.apply(workersPolicy({ remediation: { maxInFlight: 1 } }));

  const explanation = await output`explain one-m0 -o wide`;

  expect(explanation).toMatch(/Last verdict.*UnhealthyNode.*PLEG/);
  expect(explanation).toContain("HealthPolicy workers v1");
  expect(explanation).not.toContain("workers v2");
});

it("quotes a remediator that fails, and takes the next step without waiting", async () => {
  const server = await workloadServer();
  const namespace = await server.createNamespace();
  const reboot = await createRebootTemplate(server, namespace, "soft");
  const node = await createNode(server, uniqueName("node"), { labels: { test: namespace } });
  const service = await startService();
  const api = operator(service);
  pointAt(service);
  const steps = [{ action: "Template", templateRef: { ...reboot.ref, namespace } }, { action: "Cordon" }];
  // Other tests' Nodes share the server, and could make an outage of it.
  const brakes = { clusterOutage: { enabled: false }, zoneOutage: { enabled: false } };
  await api.apply(workersPolicy({ selector: { matchLabels: { test: namespace } }, remediation: { steps, brakes } }));
  await api.register({ kubeconfig: server.kubeconfig(), mode: "ENFORCE" });
  await node.setCondition("Ready", "False", 400);
  await until("the request is made", async () => (await reboot.requests()).length === 1);

  const conditions = [{ type: "Succeeded", status: "False", message: "the BMC does not answer" }];
  await server.patch(`${reboot.requestsPath}/${node.name}/status`, { status: { conditions } });

  await until("the Node is cordoned", async () => (await node.get()).spec.unschedulable);
  expect((await cli`explain remediation ${node.name}`).stdout).toContain("the BMC does not answer");
});
