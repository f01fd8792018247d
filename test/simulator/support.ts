import { KubeClient } from "../../src/kube/client.ts";
import { parseKubeconfig } from "../../src/kube/kubeconfig.ts";
import { type SimulatorOptions, startSimulator } from "../../src/simulator/simulator.ts";
import { onCleanup } from "../support/cleanup.ts";

export const CAPI = "/apis/cluster.x-k8s.io/v1beta2";

export async function simulator(options?: SimulatorOptions) {
  const started = await startSimulator(options);
  onCleanup(() => started.stop());
  return started;
}

export function clientOf(kubeconfig: string | (() => string), options?: { timeoutMs?: number }) {
  const text = () => (typeof kubeconfig === "string" ? kubeconfig : kubeconfig());
  const client = new KubeClient(() => parseKubeconfig(text(), []), options);
  onCleanup(() => client.close());
  return client;
}
