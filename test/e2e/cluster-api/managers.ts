import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { load, loadAll } from "js-yaml";
import { spawnChild } from "../../../src/app/local/child.ts";
import { freePort } from "../../../src/app/local/ports.ts";
import { loopbackCertificate } from "../../../src/simulator/certificate.ts";
import { onCleanup, temporaryFolder } from "../../support/cleanup.ts";
import type { Untyped } from "../../support/client.ts";
import { type KubeServer, startKubeServer } from "../../support/kube.ts";
import { condition } from "../../support/objects.ts";
import { testProgram } from "../../support/programs.ts";
import { run } from "../../support/run.ts";
import { until } from "../../support/until.ts";
import { CAPI, CLASS_NAME, CLASS_TIMEOUT_SECONDS, type Controllers } from "./cluster.ts";

/** Each manager's program, and its folder in Cluster API's source. */
const MANAGERS = {
  core: ".",
  cabpk: "bootstrap/kubeadm",
  kcp: "controlplane/kubeadm",
  capd: "test/infrastructure/docker",
};

const OFF = { enabled: false };
/** Bounds a hang. The managers share the machine's cores with everything else. */
const WAIT_SECONDS = 600;

/**
 * Cluster API's own managers and webhooks, on a kube-apiserver of their own. Only the machines are pretend.
 * No flag binds their webhooks or the in-memory workload API servers to loopback, or moves the ports of the latter.
 */
export async function startManagers(programs: string, source: string): Promise<Controllers> {
  const server = await startKubeServer();
  const folder = temporaryFolder();
  const { cert, key } = loopbackCertificate();
  for (const [name, text] of Object.entries({ "tls.crt": cert, "tls.key": key, kubeconfig: server.kubeconfig() })) {
    writeFileSync(join(folder, name), text);
  }
  await Promise.all(Object.values(MANAGERS).map((home) => installCrds(server, join(source, home))));
  await Promise.all(
    Object.entries(MANAGERS).map(async ([name, home]) => {
      const port = await startManager(name, join(programs, name), folder);
      await installWebhooks(server, join(source, home), name, `https://127.0.0.1:${port}`, cert);
    }),
  );
  const classObjects = inMemoryClass(source);

  return {
    server,
    waitSeconds: WAIT_SECONDS,
    async addCluster(name, { controlPlane, workers, checked }) {
      await server.post("/api/v1/namespaces", { metadata: { name } });
      for (const object of classObjects) await create(server, name, object);
      const pool = { class: "worker", name: "workers", replicas: workers, healthCheck: checked ? undefined : OFF };
      const topology = {
        classRef: { name: CLASS_NAME },
        version: "v1.34.0",
        controlPlane: { replicas: controlPlane, healthCheck: OFF },
        workers: { machineDeployments: [pool] },
      };
      const apiVersion = CAPI.replace("/apis/", "");
      await create(server, name, { apiVersion, kind: "Cluster", metadata: { name }, spec: { topology } });
    },

    async setReady(cluster, node, status, ageSeconds) {
      const { data } = await server.get(`/api/v1/namespaces/${cluster}/secrets/${cluster}-kubeconfig`);
      const kubeconfig = join(folder, `${cluster}.${node}.kubeconfig`);
      writeFileSync(kubeconfig, Buffer.from(data.value, "base64"));
      const pressures = ["MemoryPressure", "DiskPressure", "PIDPressure"].map((type) => condition(type, "False"));
      // These API servers have no status subresource.
      const patch = JSON.stringify({ status: { conditions: [condition("Ready", status, ageSeconds), ...pressures] } });
      const flags = [`--kubeconfig=${kubeconfig}`, `--cache-dir=${folder}`, "--type=merge", `--patch=${patch}`];
      await run(await testProgram("kubectl"), ["patch", "node", node, ...flags]);
    },
  };
}

async function installCrds(server: KubeServer, home: string) {
  const bases = join(home, "config/crd/bases");
  for (const file of readdirSync(bases)) {
    const crd: Untyped = load(readFileSync(join(bases, file), "utf8"));
    // Says which contract a provider's kinds fulfil. Kustomize adds it to a release.
    crd.metadata.labels = { "cluster.x-k8s.io/v1beta2": "v1beta2" };
    await server.installCrd(crd);
  }
}

/** Returns the port of its webhooks. */
async function startManager(title: string, command: string, folder: string) {
  const [healthPort, webhookPort] = [await freePort(), await freePort()];
  const child = spawnChild({
    title,
    command,
    cwd: folder,
    args: [
      "--kubeconfig=kubeconfig",
      `--health-addr=127.0.0.1:${healthPort}`,
      "--diagnostics-address=0",
      `--webhook-port=${webhookPort}`,
      `--webhook-cert-dir=${folder}`,
      "--feature-gates=ClusterTopology=true",
      "--skip-crd-migration-phases=StorageVersionMigration,CleanupManagedFields",
    ],
    // The infrastructure manager also drives Docker, and must not find the machine's own.
    env: { POD_IP: "127.0.0.1", DOCKER_HOST: `unix://${join(folder, "no-docker")}` },
    stopSignal: "SIGKILL",
    abortSignal: "SIGKILL",
  });
  onCleanup(() => child.abort());
  const ready = async () => (await fetch(`http://127.0.0.1:${healthPort}/readyz`)).ok;
  await until(`${title} is ready`, ready, 180).catch((cause: unknown) => {
    throw new Error(`${title} did not start:\n${child.tail()}`, { cause });
  });
  return webhookPort;
}

async function installWebhooks(server: KubeServer, home: string, prefix: string, origin: string, cert: string) {
  const caBundle = Buffer.from(cert).toString("base64");
  for (const object of documentsIn(readFileSync(join(home, "config/webhook/manifests.yaml"), "utf8"))) {
    object.metadata.name = `${prefix}-${object.metadata.name}`;
    for (const hook of object.webhooks) hook.clientConfig = { url: origin + hook.clientConfig.service.path, caBundle };
    await server.post(`/apis/${object.apiVersion}/${object.kind.toLowerCase()}s`, object);
  }
}

/** The release's own class and templates, with Machines that boot at once. */
function inMemoryClass(source: string) {
  const text = readFileSync(join(source, MANAGERS.capd, "templates/clusterclass-in-memory.yaml"), "utf8");
  return documentsIn(
    text
      .replaceAll(/startupDuration: .*/g, "startupDuration: 100ms")
      .replaceAll("timeoutSeconds: 300", `timeoutSeconds: ${CLASS_TIMEOUT_SECONDS}`)
      .replace("class: default-worker", "class: worker"),
  );
}

function documentsIn(text: string): Untyped[] {
  return loadAll(text).filter(Boolean);
}

/** Webhooks refuse for a moment after they are registered, and a Cluster until its class has been reconciled. */
function create(server: KubeServer, namespace: string, object: Untyped) {
  const plural = object.kind.toLowerCase() + (object.kind.endsWith("s") ? "es" : "s");
  const path = `/apis/${object.apiVersion}/namespaces/${namespace}/${plural}`;
  return until(`the ${object.kind} is accepted`, () => server.post(path, object), WAIT_SECONDS);
}
