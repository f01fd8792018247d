import { generateKeyPairSync, randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Child, spawnChild } from "../../src/app/local/child.ts";
import { freePort } from "../../src/app/local/ports.ts";
import { onCleanup, temporaryFolder } from "./cleanup.ts";
import { type ClusterApiVersion, clusterApiCrds, gardenerCrds } from "./crds.ts";
import { type KubeAddress, KubeServer } from "./kube-server.ts";
import { testProgram } from "./programs.ts";
import { type Restartable, restartable } from "./restartable.ts";
import { sharedServer } from "./shared-servers.ts";
import { until } from "./until.ts";

export { KubeServer, uniqueName } from "./kube-server.ts";

export interface KubeServerOptions {
  clusterApi?: ClusterApiVersion;
  gardener?: boolean;
}

function run(command: string, cwd: string, flags: Record<string, string | number>): Child {
  const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
  return spawnChild({ title: command, command, args, cwd, stopSignal: "SIGKILL", abortSignal: "SIGKILL" });
}

async function startEtcd(folder: string): Promise<string> {
  const url = `http://127.0.0.1:${await freePort()}`;
  const etcd = run(await testProgram("etcd"), folder, {
    "data-dir": "etcd",
    "listen-client-urls": url,
    "advertise-client-urls": url,
    "listen-peer-urls": `http://127.0.0.1:${await freePort()}`,
    "unsafe-no-fsync": "true",
  });
  onCleanup(() => etcd.abort());
  return url;
}

/** A real kube-apiserver and etcd of the test's own. No controllers run, so nothing is garbage-collected. */
export async function startKubeServer(options: KubeServerOptions = {}): Promise<KubeServer & Restartable> {
  const folder = temporaryFolder();
  const token = randomBytes(16).toString("hex");
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  writeFileSync(join(folder, "accounts.key"), privateKey.export({ type: "sec1", format: "pem" }));
  writeFileSync(join(folder, "tokens"), `${token},admin,admin,system:masters\n`);
  const program = await testProgram("kube-apiserver");
  const etcdUrl = await startEtcd(folder);
  const port = await freePort();
  const url = `https://127.0.0.1:${port}`;
  const connect = () => new KubeServer({ url, token, ca: readFileSync(join(folder, "apiserver.crt"), "utf8") });

  const control = await restartable(async () => {
    const child = run(program, folder, {
      "etcd-servers": etcdUrl,
      "bind-address": "127.0.0.1",
      "advertise-address": "127.0.0.1",
      "secure-port": port,
      "cert-dir": ".",
      "token-auth-file": "tokens",
      "authorization-mode": "RBAC",
      "service-account-issuer": url,
      "service-account-key-file": "accounts.key",
      "service-account-signing-key-file": "accounts.key",
      "service-cluster-ip-range": "10.0.0.0/24",
      "endpoint-reconciler-type": "none",
      "disable-admission-plugins": "ServiceAccount",
    });
    const ready = async () => (await connect().get("/readyz")) && connect().get("/api/v1/namespaces/default");
    await until("kube-apiserver is ready", ready, 180).catch((cause: unknown) => {
      throw new Error(`kube-apiserver did not start:\n${child.tail()}`, { cause });
    });
    return child;
  });

  const server = connect();
  const crds = [
    ...(options.clusterApi ? clusterApiCrds(options.clusterApi) : []),
    ...(options.gardener ? gardenerCrds() : []),
  ];
  await Promise.all(crds.map((crd) => server.installCrd(crd)));
  return Object.assign(server, control);
}

async function launch(options: KubeServerOptions): Promise<KubeAddress> {
  const { url, ca, token } = await startKubeServer(options);
  return { url, ca, token };
}

export const launchManagement = () => launch({ clusterApi: "v1beta2", gardener: true });
export const launchWorkload = () => launch({});

const managementAddress = sharedServer("management", launchManagement);
const workloadAddress = sharedServer("workload", launchWorkload);

/** Shared by all test files, with Cluster API's and Gardener's CRDs. Keep to a namespace of your own. */
export async function managementServer(): Promise<KubeServer> {
  return new KubeServer(await managementAddress());
}

/** Shared by all test files, with no CRDs. Nodes have no namespace, so give yours unique names. */
export async function workloadServer(): Promise<KubeServer> {
  return new KubeServer(await workloadAddress());
}
