import type { ServerClock } from "../kube/server-clock.ts";
import { openClusterApi } from "./cluster-api/link.ts";
import type { Connection, ConnectOptions, ProviderName } from "./contract.ts";
import type { ClockListener } from "./credentials.ts";
import { type Link, type LinkOptions, openConnection } from "./feed/connection.ts";
import { openGardener } from "./gardener/link.ts";
import { openNodesOnly } from "./nodes-only/link.ts";

export { probe } from "./probe/probe.ts";

const LINKS: Record<ProviderName, (options: LinkOptions) => Link> = {
  CLUSTER_API: openClusterApi,
  GARDENER: openGardener,
  NODES_ONLY: openNodesOnly,
};

const serverClocks = new WeakMap<Connection, ServerClock>();

/** Starts reading at once. Never throws: whatever goes wrong is reported as `lost`. */
export function connect(options: ConnectOptions): Connection {
  const { cluster, machines } = options.target.access;
  const listening: ConnectOptions & ClockListener = {
    ...options,
    onServerClock(credentials, clock) {
      if (credentials === (machines ?? cluster)) serverClocks.set(connection, clock);
    },
  };
  const connection = openConnection(listening, LINKS[options.provider]);
  return connection;
}

/** The clock of the API server that holds the Machines, or else the Nodes. Null until it has answered. */
export function serverClockBehind(connection: Connection): ServerClock | null {
  return serverClocks.get(connection) ?? null;
}
