import { openClusterApi } from "./cluster-api/link.ts";
import type { Connection, ConnectOptions, ProviderName } from "./contract.ts";
import { type Link, type LinkOptions, openConnection } from "./feed/connection.ts";
import { openGardener } from "./gardener/link.ts";
import { openNodesOnly } from "./nodes-only/link.ts";

export { probe } from "./probe/probe.ts";

const LINKS: Record<ProviderName, (options: LinkOptions) => Link> = {
  CLUSTER_API: openClusterApi,
  GARDENER: openGardener,
  NODES_ONLY: openNodesOnly,
};

/** Starts reading at once. Never throws: whatever goes wrong is reported as `lost`. */
export function connect(options: ConnectOptions): Connection {
  return openConnection(options, LINKS[options.provider]);
}
