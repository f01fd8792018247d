import { KubeClient } from "../kube/client.ts";
import { inClusterConfig } from "../kube/in-cluster.ts";
import { type ClusterConfig, parseKubeconfig } from "../kube/kubeconfig.ts";
import type { ConnectionSettings, Credentials } from "./contract.ts";

export async function configOf(credentials: Credentials, settings: ConnectionSettings): Promise<ClusterConfig> {
  if (credentials.kind === "inCluster") return inClusterConfig();
  return parseKubeconfig(credentials.text, settings.allowedCommands);
}

/** Never throws: bad credentials fail each request instead. */
export function clientFor(credentials: Credentials, settings: ConnectionSettings): KubeClient {
  return new KubeClient(() => configOf(credentials, settings));
}
