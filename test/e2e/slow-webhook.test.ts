import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { checksOf, nativePolicy, startNativeFleet } from "../controller/delivery/support.ts";
import { base64, certificate, reply, scriptedServer } from "../kube/support.ts";
import { onCleanup } from "../support/cleanup.ts";
import type { Untyped } from "../support/client.ts";
import { operator, workersPolicy } from "../support/fleet.ts";
import { type KubeServer, managementServer, uniqueName, workloadServer } from "../support/kube.ts";
import { createCapiCluster, createNode, createRebootTemplate, isMarked } from "../support/objects.ts";
import { startService } from "../support/service.ts";
import { until } from "../support/until.ts";

const WEBHOOKS = "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations";

/** Holds each of Fleetmedic's writes in a namespace for `delayMs`. `touch` makes a write that shows it in force. */
async function slowWebhook(management: KubeServer, namespace: string, delayMs: number, touch: () => Promise<unknown>) {
  const name = uniqueName("slow");
  const calls: ("waiting" | "allowed" | "abandoned")[] = [];
  let isInForce = false;
  const webhook = await scriptedServer(async (request, response) => {
    const review: Untyped = await json(request);
    const answer = { ...review, request: undefined, response: { uid: review.request.uid, allowed: true } };
    const allow = () => reply(response, 200, answer, { "content-type": "application/json" });
    isInForce = true;
    if (!review.request.options.fieldManager?.startsWith("fleetmedic")) return allow();
    const index = calls.push("waiting") - 1;
    const timer = setTimeout(allow, delayMs);
    response.on("close", () => {
      clearTimeout(timer);
      calls[index] = response.writableEnded ? "allowed" : "abandoned";
    });
  });
  await management.post(WEBHOOKS, {
    metadata: { name },
    webhooks: [
      {
        name: "slow.test.fleetmedic",
        clientConfig: { url: webhook.url, caBundle: base64(certificate.cert) },
        namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": namespace } },
        rules: [
          {
            apiGroups: ["*"],
            apiVersions: ["*"],
            resources: ["machines", "machines/status", "reboots", "machinehealthchecks", "clusters"],
            operations: ["CREATE", "UPDATE"],
            scope: "Namespaced",
          },
        ],
        admissionReviewVersions: ["v1"],
        sideEffects: "None",
        timeoutSeconds: 30,
      },
    ],
  });
  onCleanup(() => management.delete(`${WEBHOOKS}/${name}`));
  await until("the webhook is in force", async () => (await touch()) && isInForce);

  return calls;
}

/** One sick Machine on a real API server, whose webhook holds each of Fleetmedic's writes for `delayMs`. */
async function sickMachineBehindWebhook(delayMs: number, action: "Replace" | "Template") {
  const [management, workload] = await Promise.all([managementServer(), workloadServer()]);
  const namespace = await management.createNamespace();
  const cluster = await createCapiCluster(management, { namespace, name: "one", kubeconfig: workload.kubeconfig() });
  const reboot = await createRebootTemplate(management, namespace, "soft");
  const name = uniqueName("slow");
  const node = await createNode(workload, name);
  const machine = await cluster.addMachine(name, { labels: { pool: "workers" } });

  const calls = await slowWebhook(management, namespace, delayMs, () => machine.setCondition("Touched", "True"));

  const service = await startService();
  const api = operator(service);
  const step = action === "Replace" ? { action } : { action, templateRef: reboot.ref, timeoutSeconds: 600 };
  await api.apply(workersPolicy({ remediation: { steps: [step], recoverySeconds: 0 } }));
  await api.register({ kubeconfig: management.kubeconfig(), namespace, mode: "ENFORCE" });
  await api.untilState(name, "HEALTHY");
  await node.setCondition("Ready", "False", 400);
  return { service, api, name, node, machine, reboot, calls };
}

test("a mark and its undo both land though each outlasts the write window", async () => {
  const { api, name, node, machine, calls } = await sickMachineBehindWebhook(5500, "Replace");
  await until("the Machine is marked", async () => isMarked(await machine.get()));
  await node.setCondition("Ready", "True");
  await api.untilRepair(name, "RECOVERED");
  expect(isMarked(await machine.get())).toBe(false);
  expect(calls).toContain("allowed");
});

test("a write of two requests lands though each outlasts the write window", async () => {
  const { reboot } = await sickMachineBehindWebhook(5500, "Template");
  expect(await until("the request is made", async () => (await reboot.requests()).length)).toBe(1);
});

test.each(["its Node recovers", "the service stops"])("a mark that waits is abandoned when %s", async (cause) => {
  const { service, node, machine, calls } = await sickMachineBehindWebhook(29_000, "Replace");
  await until("the webhook holds the mark", () => calls.length > 0);
  await (cause === "the service stops" ? service.stop() : node.setCondition("Ready", "True"));
  await until("the API server stops waiting", () => calls[0] !== "waiting");
  expect(calls[0]).toBe("abandoned");
  expect(isMarked(await machine.get())).toBe(false);
});

test("a native delivery lands though it outlasts the write window", async () => {
  const management = await managementServer();
  const { api, clusters, checks, states } = await startNativeFleet(management, { clusters: { c1: {} } });
  const { namespace } = (await clusters.c1!.get()).metadata;
  const calls = await slowWebhook(management, namespace, 5500, () => clusters.c1!.annotate({ touched: "yes" }));
  await api.apply(nativePolicy(checksOf(300)));
  await until("it is delivered", async () => (await states()).c1 === "DELIVERED");
  expect(await checks()).toHaveLength(1);
  expect(calls).toContain("allowed");
});
