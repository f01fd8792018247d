import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { temporaryFolder } from "../support/cleanup.ts";
import { operator, workersPolicy } from "../support/fleet.ts";
import { managementServer, uniqueName, workloadServer } from "../support/kube.ts";
import { createCapiCluster, createNode, isMarked } from "../support/objects.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";

const pod = vi.hoisted(() => ({ env: {}, folder: "" }));

// A test cannot write to /var/run/secrets, so the real reader is pointed at a folder of its own.
vi.mock(import("../../src/kube/in-cluster.ts"), async (original) => {
  const { inClusterConfig } = await original();
  return { inClusterConfig: () => inClusterConfig(pod.env, pod.folder) };
});

it("in-cluster credentials serve to register a management cluster, watch it and repair a Machine", async () => {
  const [management, workload] = await Promise.all([managementServer(), workloadServer()]);
  const { hostname, port } = new URL(management.url);
  pod.env = { KUBERNETES_SERVICE_HOST: hostname, KUBERNETES_SERVICE_PORT: port };
  pod.folder = temporaryFolder();
  await writeFile(join(pod.folder, "token"), `${management.token}\n`);
  await writeFile(join(pod.folder, "ca.crt"), management.ca);
  const namespace = await management.createNamespace();
  const cluster = await createCapiCluster(management, { namespace, name: "one", kubeconfig: workload.kubeconfig() });
  const node = await createNode(workload, uniqueName("node"));
  const labels = { pool: node.name };
  const machine = await cluster.addMachine(node.name, { labels });
  const api = operator(await startService());
  // Other tests' Nodes share this server, and may look like an outage.
  const remediation = { brakes: { clusterOutage: { enabled: false } } };
  await api.apply(workersPolicy({ selector: { matchLabels: labels }, remediation }));

  await api.register({ inCluster: true, namespace, mode: "ENFORCE" });
  await api.untilState(machine.name, "HEALTHY");
  expect(isMarked(await machine.get())).toBe(false);
  await node.setCondition("Ready", "False", 400);

  await until("the Machine is marked", async () => isMarked(await machine.get()));
});
