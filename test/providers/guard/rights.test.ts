import { expect, test } from "vitest";
import { cli, file, output, pointAt } from "../../cli/support.ts";
import { guardApi, HEALTH_CHECK, PAUSED, TAG, watchdogOn } from "../../controller/guard/support.ts";
import { managementServer } from "../../support/kube.ts";
import { startService } from "../../support/service.ts";
import { until } from "../../support/until.ts";

test("on a real API server, the printed roles are enough to guard and to hand back, and needed", async () => {
  const [server, service] = await Promise.all([managementServer(), startService()]);
  const namespace = await server.createNamespace();
  const apply = (text: string) =>
    server.kubectl(["apply", "--validate=strict", "--warnings-as-errors", "-f", "-"], text);
  const kubeconfigOf = async (account: string) =>
    server.kubeconfig((await server.kubectl(["create", "token", account, "-n", namespace])).trim());
  await server.patch(`/api/v1/namespaces/${namespace}`, {
    metadata: { labels: { "pod-security.kubernetes.io/warn": "restricted" } },
  });
  // Its first object is the namespace, which exists.
  await apply((await output`watchdog --print -n ${namespace}`).replace(/^.*?\n---\n/s, ""));
  await server.post(`/api/v1/namespaces/${namespace}/serviceaccounts`, { metadata: { name: "medic" } });
  const account = `${namespace}/medic`;
  await apply(await output`rbac --mode enforce -n ${namespace} --name ${namespace} --service-account ${account}`);

  const apiVersion = "cluster.x-k8s.io/v1beta2";
  const base = `/apis/${apiVersion}/namespaces/${namespace}`;
  await server.post(`${base}/clusters`, {
    apiVersion,
    kind: "Cluster",
    metadata: { name: "one" },
    spec: { paused: false },
  });
  const spec = { clusterName: "one", selector: { matchLabels: { pool: "a" } }, ...HEALTH_CHECK };
  await server.post(`${base}/machinehealthchecks`, {
    apiVersion,
    kind: "MachineHealthCheck",
    metadata: { name: "own" },
    spec,
  });
  const annotations = async () => (await server.get(`${base}/machinehealthchecks/own`)).metadata.annotations ?? {};

  pointAt(service);
  const own = file(await kubeconfigOf("medic"));
  await until(
    "it is registered",
    async () => (await cli`register prod --kubeconfig ${own} -n ${namespace} --mode enforce`).code === 0,
  );
  const refused = await cli`guard on registration prod --no-watchdog`;
  expect(refused).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/patch on machinehealthchecks.*leases.*kube-public/s),
  });
  await apply(
    await output`rbac --mode enforce --guard -n ${namespace} --name ${namespace} --service-account ${account}`,
  );
  let elapsed = 0;
  const watchdog = watchdogOn(await kubeconfigOf("fleetmedic-watchdog"), { elapsedMs: () => elapsed });
  await until("the watchdog reports", async () => (await watchdog.pass()).problems.length === 0);
  await until("guard is on", async () => (await cli`guard on registration prod`).code === 0);
  await guardApi(service).untilGuard("one", "GUARDING");
  expect(await annotations()).toHaveProperty([PAUSED]);

  await service.stop();
  const lease = `/apis/coordination.k8s.io/v1/namespaces/kube-public/leases/${(await annotations())[TAG]}`;
  await server.patch(lease, { spec: { renewTime: "2020-01-01T00:00:00.000000Z" } });
  await until("the watchdog has lifted the pause", async () => {
    elapsed += 60_000;
    return (await watchdog.pass()).lifted.includes(`${namespace}/own`);
  });
  expect(await annotations()).toEqual({});
  await server.delete(lease);
});
