import { beforeAll, expect, it } from "vitest";
import { cli, json, pointAt } from "../../cli/support.ts";
import { rbac } from "../../providers/harness.ts";
import { operator, workersPolicy } from "../../support/fleet.ts";
import { managementServer } from "../../support/kube.ts";
import { createRebootTemplate, REBOOT } from "../../support/objects.ts";
import { installMachineApi } from "../../support/openshift.ts";
import { startService } from "../../support/service.ts";
import { openShiftCluster } from "./cluster.ts";

const selecting = (pool: string) => ({ selector: { matchLabels: { pool } } });

/** A polled cluster with one check that deletes Machines, and one that power-cycles their hosts. */
async function setUp() {
  const server = await managementServer();
  await installMachineApi(server);
  const cluster = await openShiftCluster(server);
  const { namespace } = cluster;
  const reboot = await createRebootTemplate(server, namespace, "soft");
  await cluster.addHealthCheck("workers", selecting("workers"));
  await cluster.addHealthCheck("cycling", selecting("cycling"), {
    "machine.openshift.io/remediation-strategy": "external-baremetal",
  });
  const { name } = await cluster.addMember("worker", { labels: { pool: "workers" } });
  const template = `--template=RebootTemplate.${REBOOT.group}`;
  const roles = await rbac("--provider=openshift", "--mode=enforce", "--method=poll", template);
  const { kubeconfig } = await server.createUser(roles.flatMap(({ rules }) => rules));
  const service = await startService();
  const api = operator(service);
  await api.register({ name: "prod", kubeconfig, namespace, method: "POLL" });
  await api.untilState(name, "HEALTHY");
  pointAt(service);
  return { api, reboot };
}

let site: Awaited<ReturnType<typeof setUp>>;
beforeAll(async () => {
  site = await setUp();
});

it("adopts no check that power-cycles hosts, and says why", async () => {
  const all = await cli`policy adopt prod`;
  expect(all.code, all.stderr).toBe(0);
  expect(all.stderr).toMatch(/power-cycles hosts is not adopted.*cycling of prod/);
  const policies = JSON.stringify(await json`get policies`);
  expect(policies).toContain("prod-workers");
  expect(policies).not.toContain("prod-cycling");

  const clusterId = (await site.api.clusters())[0].id;
  await expect(site.api.change("clusterChecksAdopt", { clusterId, checks: ["cycling"] })).rejects.toThrow(
    /power-cycles/,
  );
});

it("says that an export for Cluster API checks nothing there", async () => {
  await site.api.apply({ ...workersPolicy(selecting("none")), metadata: { name: "exported" } });
  expect((await cli`policy export exported --to v1beta2`).stderr).toContain("it does not manage prod");
});

it("has doctor try the templates of a policy, of its rules and of its repeats", async () => {
  const steps = (ref: object) => [{ action: "Template", templateRef: { ...site.reboot.ref, ...ref } }];
  const rule = { type: "Ready", status: "False", timeoutSeconds: 300 };
  const unhealthyNodeConditions = [rule, { ...rule, status: "Unknown", steps: steps({ name: "absent" }) }];
  const repeats = { count: 3, withinSeconds: 3600, steps: steps({ kind: "FenceTemplate" }) };
  const spec = {
    ...selecting("metal"),
    checks: { unhealthyNodeConditions },
    remediation: { steps: steps({}), repeats },
  };
  await site.api.apply({ ...workersPolicy(spec), metadata: { name: "metal" } });
  expect((await cli`doctor prod --mode enforce`).stdout.match(/policy metal would fail.*/g)).toEqual([
    expect.stringMatching(/absent does not exist/),
    expect.stringMatching(/does not serve FenceTemplate/),
  ]);
});
