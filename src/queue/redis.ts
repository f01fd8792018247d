import { Cluster, Redis, type RedisOptions } from "ioredis";
import type { RedisAddress } from "../config/redis-url.ts";

export type RedisConnection = Redis | Cluster;

interface ConnectionOptions extends Pick<RedisOptions, "commandTimeout" | "socketTimeout"> {
  enableOfflineQueue: boolean;
  /** Hears the refusal for which the connection is closed, whichever command got it. */
  onDemoted?: (refusal: Error) => void;
}

const retryStrategy = (attempt: number): number => Math.min(attempt * 100, 1000);
const SENTINEL_HUNG_MS = 2000;

/** A connection that keeps trying for ever. Its errors are reported once, by the broker, not by each connection. */
export function openRedis(
  { topology, nodes, username, password, db, family, tls }: RedisAddress,
  options: ConnectionOptions,
): RedisConnection {
  const { enableOfflineQueue, onDemoted, ...timeouts } = options;
  const ofEachNode = { ...timeouts, username, password, family, ...(tls && { tls }), maxRetriesPerRequest: null };
  if (topology.kind === "cluster") {
    const cluster = new Cluster(nodes, {
      enableOfflineQueue,
      clusterRetryStrategy: retryStrategy,
      redisOptions: ofEachNode,
    });
    return cluster.on("error", () => {});
  }
  const target: RedisOptions =
    topology.kind === "server"
      ? nodes[0]
      : {
          sentinels: nodes,
          name: topology.master,
          sentinelUsername: topology.username,
          sentinelPassword: topology.password,
          sentinelRetryStrategy: retryStrategy,
          sentinelCommandTimeout: SENTINEL_HUNG_MS,
          failoverDetector: true,
          ...(tls && { enableTLSForSentinelMode: true, sentinelTLS: tls }),
        };
  // A primary that is demoted keeps its connections open. Only a new one finds its successor.
  const reconnectOnError = (error: Error): boolean => {
    const isDemoted = error.message.includes("READONLY");
    if (isDemoted) onDemoted?.(error);
    return isDemoted;
  };
  const redis = new Redis({ ...ofEachNode, ...target, db, enableOfflineQueue, retryStrategy, reconnectOnError });
  return redis.on("error", () => {});
}
