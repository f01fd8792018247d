import { KubeClient } from "../kube/client.ts";
import { inClusterConfig } from "../kube/in-cluster.ts";
import { type ClusterConfig, configOfContext } from "../kube/kubeconfig.ts";
import type { ServerClock } from "../kube/server-clock.ts";
import type { ConnectionSettings, Credentials } from "./contract.ts";

export async function configOf(credentials: Credentials, settings: ConnectionSettings): Promise<ClusterConfig> {
  if (credentials.kind === "inCluster") return inClusterConfig();
  return configOfContext(await settings.selectContext(credentials.text), settings.allowedCommands);
}

export interface ClockListener {
  /** Told, with each answer, of the clock of the server that these credentials reach. */
  onServerClock?: (credentials: Credentials, clock: ServerClock) => void;
}

/** Never throws: bad credentials fail each request instead. */
export function clientFor(credentials: Credentials, settings: ConnectionSettings & ClockListener): KubeClient {
  const onClock = (clock: ServerClock): void => settings.onServerClock?.(credentials, clock);
  return new KubeClient(() => configOf(credentials, settings), { onClock });
}
